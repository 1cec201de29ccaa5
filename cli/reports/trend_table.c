// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/trend_table.h"

#include "base/memory.h"
#include "reports/changes_table.h"
#include "text/json.h"
#include "text/table.h"

#include <stdlib.h>

enum { PLOT_COLUMNS = 16, PLOT_LEVELS = 8 };

// Each column has the highest cost among its snapshots, so that no peak is lost.
static char *plot(const Trend *trend, const Series *series)
{
    static const char *const bars[PLOT_LEVELS] = {"\u2581", "\u2582", "\u2583", "\u2584",
                                                  "\u2585", "\u2586", "\u2587", "\u2588"};
    Span span = trend_span(trend, series);
    size_t columns = smaller(trend->snapshot_count, PLOT_COLUMNS);
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    for (size_t column = 0, next = 0; column < columns; column++) {
        int level = -1;
        for (; next < (column + 1) * trend->snapshot_count / columns; next++) {
            int own = (int)(span_share(span, series->costs[next]) * (PLOT_LEVELS - 1) + 0.5);
            level = series->is_present[next] && own > level ? own : level;
        }
        fputs(level < 0 ? " " : bars[level], out);
    }
    fclose(out);
    return text;
}

static void print_series(const Trend *trend, const Screen *screen)
{
    Table table = table_new(CELLS("First", "Last", "%", "Steps", "Trend", "Label"));
    for (size_t i = 0; i < trend->series.count; i++) {
        const Series *series = trend_series(trend, i);
        Figures overall = trend_overall(series);
        char *bars = plot(trend, series);
        table_add(&table,
                  CELLS(number_grouped(overall.old.cost).text,
                        number_grouped(overall.new.cost).text, figures_percent_text(overall).text,
                        number_grouped(series->step_count).text, bars),
                  trend_caption(trend, series), NULL, STYLE_PLAIN);
        free(bars);
    }
    table_print(&table, screen);
}

List trend_table_cause_cells(const Cause *cause)
{
    List cells = {0};
    list_add(&cells, cause->is_in_old ? number_grouped(cause->figures.old.cost).text : "-");
    list_add(&cells, cause->is_in_new ? number_grouped(cause->figures.new.cost).text : "-");
    changes_add_cells(&cells, cause->figures, cause->is_in_old, cause->is_in_new);
    return cells;
}

char *trend_table_describe_step(const Trend *trend, const Step *step)
{
    Figures figures = step->figures;
    return string_format(
        "at %s, after %s: %s -> %s (%s, %s)", snapshot_name(&trend->snapshots[step->to]),
        snapshot_name(&trend->snapshots[step->from]), number_grouped(figures.old.cost).text,
        number_grouped(figures.new.cost).text, figures_change_text(figures).text,
        figures_percent_text(figures).text);
}

static void print_step(const Trend *trend, const Step *step, const Screen *screen)
{
    char *description = trend_table_describe_step(trend, step);
    fputc('\n', screen->out);
    screen_write(screen, STYLE_BOLD, trend_caption(trend, trend_series(trend, step->series)));
    fputc(' ', screen->out);
    screen_write(screen, figures_growth(step->figures) > 0 ? STYLE_WORSE : STYLE_BETTER,
                 description);
    fputc('\n', screen->out);
    free(description);
    Table table = table_new(CELLS(TREND_CAUSE_HEADINGS));
    for (const Cause *cause = step->causes; cause < step->causes + step->cause_count; cause++) {
        List cells = trend_table_cause_cells(cause);
        table_add_function(&table, CELLS_IN(cells), &cause->symbol, STYLE_PLAIN);
        list_free(&cells);
    }
    table_print(&table, screen);
}

void trend_table_print(const Trend *trend, const Screen *screen)
{
    screen_field(screen, "First:", snapshot_name(trend->snapshots));
    screen_field(screen, "Last:", snapshot_name(&trend->snapshots[trend->snapshot_count - 1]));
    screen_field(screen, "Event:", trend->event);
    fputc('\n', screen->out);
    print_series(trend, screen);
    for (size_t i = 0; i < trend->step_count; i++)
        print_step(trend, &trend->steps[i], screen);
    if (trend->step_count == 0)
        fprintf(screen->out, "\nNo step is above %s.\n", number_percent(trend->threshold).text);
}

static void write_label(Json *json, const Trend *trend, const Series *series)
{
    json_string(json, "label", series->label ? trend_caption(trend, series) : NULL);
}

// A value is null where its owner is missing.
static void write_cost(Json *json, const char *key, uint64_t cost, bool is_present)
{
    json_literal(json, key, is_present ? number_plain(cost).text : "null");
}

static void write_step(Json *json, const Trend *trend, const Step *step)
{
    const Snapshot *from = &trend->snapshots[step->from];
    const Snapshot *to = &trend->snapshots[step->to];
    json_open(json, NULL, '{');
    write_label(json, trend, trend_series(trend, step->series));
    json_string(json, "revision", snapshot_name(to));
    json_string(json, "file", to->path);
    json_string(json, "old_revision", snapshot_name(from));
    json_string(json, "old_file", from->path);
    json_count(json, "old", step->figures.old.cost);
    json_count(json, "new", step->figures.new.cost);
    json_open(json, "functions", '[');
    for (const Cause *cause = step->causes; cause < step->causes + step->cause_count; cause++) {
        json_open(json, NULL, '{');
        json_symbol(json, &cause->symbol);
        write_cost(json, "old", cause->figures.old.cost, cause->is_in_old);
        write_cost(json, "new", cause->figures.new.cost, cause->is_in_new);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_series(Json *json, const Trend *trend, const Series *series)
{
    json_open(json, NULL, '{');
    write_label(json, trend, series);
    json_open(json, "costs", '[');
    for (size_t i = 0; i < trend->snapshot_count; i++)
        write_cost(json, NULL, series->costs[i], series->is_present[i]);
    json_close(json, ']');
    json_close(json, '}');
}

void trend_table_print_json(const Trend *trend)
{
    Json json = {.out = stdout};
    json_open(&json, NULL, '{');
    json_string(&json, "event", trend->event);
    json_open(&json, "profiles", '[');
    for (size_t i = 0; i < trend->snapshot_count; i++) {
        json_open(&json, NULL, '{');
        json_string(&json, "revision", snapshot_name(&trend->snapshots[i]));
        json_string(&json, "file", trend->snapshots[i].path);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_open(&json, "labels", '[');
    for (size_t i = 0; i < trend->series.count; i++)
        write_series(&json, trend, trend_series(trend, i));
    json_close(&json, ']');
    json_open(&json, "steps", '[');
    for (size_t i = 0; i < trend->step_count; i++)
        write_step(&json, trend, &trend->steps[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}
