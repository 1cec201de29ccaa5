// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/changes_table.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "text/estimates.h"
#include "names/naming.h"
#include "text/table.h"
#include "names/spelling.h"

#include <stdlib.h>

static void print_name(const char *name, const Screen *screen)
{
    (screen->is_markdown ? escape_markdown : utf8_write_printable)(screen->out, name);
}

static void print_figures(Figures figures, const Screen *screen)
{
    fprintf(screen->out, "%s -> %s (%s, %s)", figures_quotient_text(figures.old).text,
            figures_quotient_text(figures.new).text, figures_change_text(figures).text,
            figures_percent_text(figures).text);
}

void changes_print_heading(const Profile *old, const Profile *new, const Limits *limits,
                           const Screen *screen)
{
    if (!screen->is_markdown) {
        screen_field(screen, "Old:", old->first_path);
        screen_field(screen, "New:", new->first_path);
    }
    for (size_t i = 0; i < limits->listed_count; i++) {
        const GatedEvent *event = &limits->events[i];
        if (screen->is_markdown) {
            fputs("Total ", screen->out);
            print_name(event->new.name, screen);
            fputs(": ", screen->out);
        } else {
            screen_field(screen, "Event:", event->new.name);
            fputs("Total:   ", screen->out);
        }
        print_figures((Figures){{metric_value(&event->old, old->totals), 1},
                                {metric_value(&event->new, new->totals), 1}},
                      screen);
        if (metric_is_peak(&event->new) && (old->facts.peaks > 1 || new->facts.peaks > 1))
            fputs(", where a sum of peaks is an upper bound", screen->out);
        if (i == 0 && (old->facts.excluded > 0 || new->facts.excluded > 0))
            fprintf(screen->out, ", without %s -> %s excluded instructions",
                    number_grouped(old->facts.excluded).text,
                    number_grouped(new->facts.excluded).text);
        fputs(screen->is_markdown || i + 1 == limits->listed_count ? "\n\n" : "\n", screen->out);
    }
}

const GatedEvent *changes_next_event(const Limits *limits, const GatedEvent *leading,
                                     const GatedEvent *last)
{
    const GatedEvent *next = last ? last + 1 : limits->events;
    next += next == leading;
    return limits->listed_count > 1 && next < limits->events + limits->listed_count ? next : NULL;
}

void changes_add_headings(List *cells, const Limits *limits, const GatedEvent *leading)
{
    list_take(cells, limits->listed_count > 1 ? string_format("%s change", leading->new.name)
                                              : string_format("Change"));
    list_add(cells, "%");
    for (const GatedEvent *event = NULL; (event = changes_next_event(limits, leading, event));) {
        list_take(cells, string_format("%s change", event->new.name));
        list_add(cells, "%");
    }
    list_add(cells, "Calls");
}

void changes_add_cells(List *cells, Figures figures, bool is_in_old, bool is_in_new)
{
    list_add(cells, figures_change_text(figures).text);
    if (is_in_old && is_in_new)
        list_add(cells, figures_percent_text(figures).text);
    else
        list_add(cells, is_in_new ? "new" : "gone");
}

void changes_add_calls(List *cells, Calls old, Calls new)
{
    if (old.count == new.count) {
        new.is_estimate |= old.is_estimate;
        list_add(cells, estimates_calls(new).text);
    } else {
        list_take(cells,
                  string_format("%s -> %s", estimates_calls(old).text, estimates_calls(new).text));
    }
}

static Calls calls_of(const Function *function)
{
    return function ? function->calls : (Calls){0};
}

static bool has_estimate(Pair pair)
{
    return calls_of(pair.old).is_estimate || calls_of(pair.new).is_estimate;
}

static bool is_renamed(Pair pair)
{
    return pair.old && pair.new &&pair.old->symbol.name != pair.new->symbol.name;
}

static void add_row(Table *table, const Changes *changes, const Change *change)
{
    Pair pair = change->pair;
    Figures figures = change->figures;
    List cells = {0};
    list_add(&cells, pair.old ? figures_quotient_text(figures.old).text : "-");
    list_add(&cells, pair.new ? figures_quotient_text(figures.new).text : "-");
    changes_add_cells(&cells, figures, pair.old, pair.new);
    for (const GatedEvent *event = NULL;
         (event = changes_next_event(changes->limits, changes->event, event));)
        changes_add_cells(&cells, changes_figures(changes, pair, event), pair.old, pair.new);
    changes_add_calls(&cells, calls_of(pair.old), calls_of(pair.new));
    Style style = figures_growth(figures) < 0 ? STYLE_BETTER : STYLE_PLAIN;
    table_add_function(table, CELLS_IN(cells), change_symbol(change),
                       figures_growth(figures) > 0 ? STYLE_WORSE : style);
    list_free(&cells);
    // A new version of a library would have such a row under each of its functions.
    if (!is_renamed(pair) || spelling_without_versions(naming_show(pair.old->symbol.name)) ==
                                 spelling_without_versions(naming_show(pair.new->symbol.name)))
        return;
    while (cells.count < table->column_count)
        list_add(&cells, cells.count + 1 < table->column_count ? "" : "was");
    table_add_function(table, CELLS_IN(cells), &pair.old->symbol, STYLE_DIM);
    list_free(&cells);
}

static Table new_table(const Changes *changes)
{
    List headings = {0};
    const char *kind = changes->listing.is_inclusive ? "incl." : "self";
    const char *unit = changes->listing.is_per_call ? "/call" : "";
    const char *event = changes->event == changes->limits->events ? "" : changes->event->new.name;
    list_take(&headings, string_format("Old %s%s%s%s", kind, *event ? " " : "", event, unit));
    list_take(&headings, string_format("New %s%s%s%s", kind, *event ? " " : "", event, unit));
    changes_add_headings(&headings, changes->limits, changes->event);
    list_add(&headings, "Function");
    Table table = table_new(CELLS_IN(headings));
    list_free(&headings);
    return table;
}

static void print_list(const Changes *changes, const Screen *screen)
{
    if (changes->count == 0) {
        fputs("No function to show has changed.\n", screen->out);
        return;
    }
    Table table = new_table(changes);
    bool needs_legend = false;
    for (size_t i = 0; i < changes->count; i++) {
        add_row(&table, changes, &changes->items[i]);
        needs_legend |= has_estimate(changes->items[i].pair);
    }
    table_print(&table, screen);
    if (needs_legend)
        fputs("\n" ESTIMATES_LEGEND, screen->out);
    if (changes->beyond_limit > 0)
        fprintf(screen->out, "\n%s more; --limit=0 shows all.\n",
                number_grouped(changes->beyond_limit).text);
}

void changes_print_table(const Changes *changes, const Screen *screen)
{
    print_list(changes, screen);
    if (changes->in_own_code) {
        fputs("\nWith libraries and allocators charged to their callers:\n\n", screen->out);
        print_list(changes->in_own_code, screen);
    }
}

void changes_print_event(const GatedEvent *event, const Screen *screen)
{
    fputs(", ", screen->out);
    print_name(event->new.name, screen);
}

void changes_print_outcome(bool has_failed, Name name, const Screen *screen)
{
    if (screen->is_markdown)
        fprintf(screen->out, "- **%s** ", has_failed ? "FAIL" : "PASS");
    else
        screen_write(screen, has_failed ? STYLE_WORSE : STYLE_BETTER,
                     has_failed ? "FAIL " : "PASS ");
    if (name)
        print_name(name, screen);
    else
        fputs("the total", screen->out);
}

void changes_print_verdict(const Verdict *verdict, Name name, const Limits *limits,
                           bool is_per_call, const Screen *screen)
{
    changes_print_outcome(verdict->has_failed, name, screen);
    if (limits->event_count > 1)
        changes_print_event(verdict->event, screen);
    fputs(is_per_call && !verdict->is_share_of_total ? " per call: " : ": ", screen->out);
    print_figures(verdict->figures, screen);
    fprintf(screen->out, ", limit +%s%s", number_percent(verdict->limit).text,
            verdict->is_share_of_total ? " of the total" : "");
    if (verdict->event->floor > 0)
        fprintf(screen->out, ", floor %s", number_grouped(verdict->event->floor).text);
    fputc('\n', screen->out);
}

Columns changes_begin_json(Json *json, const Profile *old, const Profile *new, const Limits *limits)
{
    Metrics chosen = {allocate(limits->event_count, sizeof(Metric)), limits->event_count};
    for (size_t i = 0; i < chosen.count; i++)
        chosen.items[i] = limits->events[i].new;
    Columns columns = {json_columns(&old->events, &new->events, &old->events, &chosen),
                       json_columns(&old->events, &new->events, &new->events, &chosen)};
    free(chosen.items);
    json_open(json, NULL, '{');
    json_event_names(json, &columns.old);
    json_open(json, "totals", '{');
    json_costs(json, "old", &columns.old, old->totals);
    json_costs(json, "new", &columns.new, new->totals);
    json_close(json, '}');
    return columns;
}

void changes_end_json(Json *json, Columns *columns)
{
    json_close(json, '}');
    free(columns->old.items);
    free(columns->new.items);
}

static void write_side(Json *json, const char *key, const Function *function,
                       const Metrics *columns)
{
    if (!function) {
        json_string(json, key, NULL);
        return;
    }
    json_open(json, key, '{');
    json_function_costs(json, function, columns);
    json_close(json, '}');
}

static void write_list(Json *json, const char *key, const Changes *changes, const Columns *columns)
{
    json_open(json, key, '[');
    for (size_t i = 0; changes && i < changes->count; i++) {
        const Change *change = &changes->items[i];
        json_open(json, NULL, '{');
        json_symbol(json, change_symbol(change));
        if (is_renamed(change->pair))
            json_string(json, "old_name", naming_show(change->pair.old->symbol.name));
        write_side(json, "old", change->pair.old, &columns->old);
        write_side(json, "new", change->pair.new, &columns->new);
        json_close(json, '}');
    }
    json_close(json, ']');
}

void changes_write_functions(Json *json, const Changes *changes, const Columns *columns)
{
    write_list(json, "functions", changes, columns);
    if (changes && changes->in_own_code)
        write_list(json, "own_functions", changes->in_own_code, columns);
}

void changes_write_verdict(Json *json, const Verdict *verdict, const char *key, Name name,
                           bool is_per_call)
{
    json_open(json, NULL, '{');
    json_string(json, key, name);
    json_string(json, "event", verdict->event->new.name);
    json_count(json, "old", verdict->figures.old.cost);
    json_count(json, "new", verdict->figures.new.cost);
    if (is_per_call) {
        json_count(json, "old_calls", verdict->figures.old.calls);
        json_count(json, "new_calls", verdict->figures.new.calls);
    }
    json_bool(json, "passed", !verdict->has_failed);
    json_close(json, '}');
}
