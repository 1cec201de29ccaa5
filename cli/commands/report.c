// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind report: the top functions, or the callers and callees of one.
#include "commands/commands.h"

#include "base/memory.h"
#include "gate/evidence.h"
#include "select/lookup.h"
#include "reports/benchmark_table.h"
#include "reports/budget_lines.h"
#include "text/cost_cells.h"
#include "text/estimates.h"
#include "export/history.h"
#include "text/json.h"
#include "reports/ranking.h"
#include "text/table.h"
#include "model/call_costs.h"

#include <stdlib.h>

enum { DEFAULT_LIMIT = 20, NO_ORDER = -1 };

typedef enum { CALLERS, CALLEES } Direction;

typedef struct {
    const char *events;
    const char *function;
    Format format;
    Selection selection;
    bool chooses_functions; // By any option.
    Scrutiny scrutiny;
    Budgets budgets;
    bool is_over_budget;
} Settings;

// The function at the other end of an arc.
typedef struct {
    const Function *function;
    Calls calls;
    const uint64_t *costs;
    uint64_t cost; // In the event that decides the order.
} Neighbour;

// All arcs, grouped by the function at one end and with the costliest first.
typedef struct {
    Neighbour *items;
    size_t *start; // Function f's are items[start[f]] up to items[start[f + 1]].
} Neighbours;

static int compare_neighbours(const void *left, const void *right)
{
    const Neighbour *a = left;
    const Neighbour *b = right;
    int order = compare_counts(b->cost, a->cost);
    return order ? order : symbol_compare(&a->function->symbol, &b->function->symbol);
}

// The callers add up to the inclusive cost, and so do the callees with the self cost.
static Neighbours find_neighbours(const Ranking *ranking, const CallCosts *spent,
                                  Direction direction)
{
    const Graph *graph = ranking->graph;
    Neighbours all = {allocate(graph->arcs.count, sizeof(Neighbour)),
                      allocate(graph->functions.count + 1, sizeof(size_t))};
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = map_at(&graph->arcs, i);
        all.start[direction == CALLERS ? arc->key.callee : arc->key.caller]++;
    }
    for (size_t i = 0; i < graph->functions.count; i++)
        all.start[i + 1] += all.start[i];
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = map_at(&graph->arcs, i);
        size_t own = direction == CALLERS ? arc->key.callee : arc->key.caller;
        size_t other = direction == CALLERS ? arc->key.caller : arc->key.callee;
        const uint64_t *costs = direction == CALLERS ? arc->cost : call_costs_of_arc(spent, arc);
        all.items[--all.start[own]] = (Neighbour){graph_function(graph, other), arc->calls, costs,
                                                  metric_value(ranking->metric, costs)};
    }
    for (size_t i = 0; i < graph->functions.count; i++)
        qsort(all.items + all.start[i], all.start[i + 1] - all.start[i], sizeof(Neighbour),
              compare_neighbours);
    return all;
}

static const size_t *range_of(const Neighbours *all, const Ranking *ranking, const Entry *entry)
{
    return &all->start[entry->function - graph_function(ranking->graph, 0)];
}

// Returns whether it has marked a count as an estimate.
static bool print_neighbours(const Ranking *ranking, const Entry *entry, const Neighbours *all,
                             const char *heading, const Metrics *metrics, const Screen *screen)
{
    const size_t *range = range_of(all, ranking, entry);
    if (range[0] == range[1])
        return false;
    List cells = {0};
    cost_cells_head(&cells, metrics, "Cost", true);
    list_add(&cells, "Calls");
    list_add(&cells, heading);
    Table table = table_new(CELLS_IN(cells));
    bool has_estimate = false;
    for (const Neighbour *next = all->items + range[0]; next < all->items + range[1]; next++) {
        has_estimate |= next->calls.is_estimate;
        list_free(&cells);
        cost_cells_add(&cells, metrics, next->costs, ranking->graph->profile->totals);
        list_add(&cells, estimates_calls(next->calls).text);
        table_add_function(&table, CELLS_IN(cells), &next->function->symbol, STYLE_PLAIN);
    }
    list_free(&cells);
    putchar('\n');
    table_print(&table, screen);
    return has_estimate;
}

// `neighbours` is NULL, or has an element for each direction.
static void print_tables(const Settings *settings, const Ranking *ranking, const Metrics *metrics,
                         const Neighbours *neighbours)
{
    const Profile *profile = ranking->graph->profile;
    Screen screen = commands_screen(settings->format);
    MissRates rates = settings->events ? (MissRates){0} : misses_find(&profile->events);
    ranking_print_heading(profile, metrics, &rates, &screen);
    bool has_estimate =
        !neighbours &&
        ranking_print_entries(ranking, ranking->entries, ranking->count, metrics, &rates, &screen);
    for (size_t i = 0; neighbours && i < ranking->count; i++) {
        const Entry *entry = &ranking->entries[i];
        has_estimate |= ranking_print_entries(ranking, entry, 1, metrics, &rates, &screen);
        has_estimate |=
            print_neighbours(ranking, entry, &neighbours[CALLERS], "Caller", metrics, &screen);
        has_estimate |=
            print_neighbours(ranking, entry, &neighbours[CALLEES], "Callee", metrics, &screen);
    }
    if (has_estimate)
        fputs("\n" ESTIMATES_LEGEND, stdout);
    if (ranking->beyond_limit > 0)
        printf("\n%s more; --limit=0 shows all.\n", number_grouped(ranking->beyond_limit).text);
    free(rates.items);
}

static void write_neighbours(Json *json, const char *key, const Neighbours *all,
                             const size_t *range, const Metrics *columns)
{
    json_open(json, key, '[');
    for (const Neighbour *next = all->items + range[0]; next < all->items + range[1]; next++) {
        json_open(json, NULL, '{');
        json_symbol(json, &next->function->symbol);
        json_calls(json, next->calls);
        json_costs(json, "cost", columns, next->costs);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void print_json(const Ranking *ranking, const Metrics *metrics, const Neighbours *neighbours,
                       const Budgets *budgets)
{
    static const char *const keys[] = {[CALLERS] = "callers", [CALLEES] = "callees"};
    const Events *events = &ranking->graph->profile->events;
    Metrics columns = json_columns(events, events, events, metrics);
    Json json = {.out = stdout};
    json_open(&json, NULL, '{');
    json_event_names(&json, &columns);
    json_costs(&json, "totals", &columns, ranking->graph->profile->totals);
    json_open(&json, "functions", '[');
    for (const Entry *entry = ranking->entries; entry < ranking->entries + ranking->count;
         entry++) {
        json_open(&json, NULL, '{');
        json_symbol(&json, &entry->function->symbol);
        json_function_costs(&json, entry->function, &columns);
        for (size_t i = 0; neighbours && i < COUNT_OF(keys); i++)
            write_neighbours(&json, keys[i], &neighbours[i],
                             range_of(&neighbours[i], ranking, entry), &columns);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    budget_lines_write_json(&json, budgets);
    json_close(&json, '}');
    free(columns.items);
}

// The top functions come and go, so a history has only those that were asked for.
static void print_history(const Settings *settings, const Ranking *ranking, const Metrics *metrics)
{
    History history = history_new(metrics);
    history_add(&history, name_of("(total)"), ranking->graph->profile->totals);
    for (size_t i = 0; settings->chooses_functions && i < ranking->count; i++) {
        const Function *function = ranking->entries[i].function;
        history_add(&history, naming_show(function->symbol.name), function->inclusive);
    }
    history_print(&history, (HistoryFormat)(settings->format - FORMAT_HISTORY));
}

static void print_report(Settings *settings, const Graph *graph, const Metrics *metrics)
{
    const char *function = settings->function;
    bool *is_named = function ? lookup_in_graph(function, graph) : NULL;
    for (size_t i = 0; function && i < graph->functions.count; i++) {
        const Function *named = graph_function(graph, i);
        if (is_named[i])
            budgets_judge_function(&settings->budgets, named->symbol.name, named->inclusive, 1);
    }
    settings->is_over_budget = budgets_conclude(&settings->budgets);
    Selection selection = settings->selection;
    selection.is_named = is_named;
    Ranking ranking = ranking_build(graph, metrics->items, &selection);
    Neighbours neighbours[2] = {{0}};
    CallCosts spent = {0};
    if (function) {
        if (ranking.count == 0)
            fail("no function that matches '%s' passes --filter and --threshold", function);
        spent = call_costs_measure(graph);
        neighbours[CALLERS] = find_neighbours(&ranking, &spent, CALLERS);
        neighbours[CALLEES] = find_neighbours(&ranking, &spent, CALLEES);
    }
    if (settings->format >= FORMAT_HISTORY)
        print_history(settings, &ranking, metrics);
    else if (settings->format == FORMAT_JSON)
        print_json(&ranking, metrics, function ? neighbours : NULL, &settings->budgets);
    else
        print_tables(settings, &ranking, metrics, function ? neighbours : NULL);
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        free(neighbours[i].items);
        free(neighbours[i].start);
    }
    call_costs_free(&spent);
    free(ranking.entries);
    free(is_named);
}

static void report_functions(Settings *settings, Operands files, Hiding *hiding)
{
    Profile *profile =
        commands_load(files, settings->function ? KEEP_STACKS : 0, hiding, settings->function);
    hiding_finish(hiding);
    evidence_check_run(profile, settings->scrutiny);
    budgets_resolve(&settings->budgets, settings->events, profile);
    if (!settings->function)
        budgets_judge_total(&settings->budgets, profile, files);
    Metrics metrics = events_choose_several(&profile->events, settings->events);
    bool lasts_across_builds =
        settings->format >= FORMAT_HISTORY || (settings->function && settings->scrutiny.is_gate);
    Graph graph = graph_build(profile, lasts_across_builds ? CLONES_JOINED : CLONES_APART);
    print_report(settings, &graph, &metrics);
    free(metrics.items);
    graph_free(&graph);
    profile_free(profile);
}

static void report_benchmarks(Settings *settings, Operands files, Grouping grouping)
{
    Benchmarks benchmarks = commands_load_benchmarks(files, grouping, NULL);
    evidence_check_run(benchmarks.whole, settings->scrutiny);
    evidence_check_labels(&benchmarks, settings->scrutiny.is_gate);
    evidence_warn_of_benchmarks(&benchmarks);
    budgets_resolve(&settings->budgets, settings->events, benchmarks.whole);
    budgets_judge_labels(&settings->budgets, &benchmarks);
    settings->is_over_budget = budgets_conclude(&settings->budgets);
    Metrics metrics = events_choose_several(&benchmarks.whole->events, settings->events);
    if (settings->format >= FORMAT_HISTORY) {
        History history = history_new(&metrics);
        for (size_t i = 0; i < benchmarks.rows.count; i++) {
            const Benchmark *row = benchmarks_at(&benchmarks, i);
            history_add(&history, benchmark_table_name(row), row->costs);
        }
        history_print(&history, (HistoryFormat)(settings->format - FORMAT_HISTORY));
    } else if (settings->format == FORMAT_JSON) {
        benchmark_table_print_json(&benchmarks, &metrics, &settings->budgets);
    } else {
        Screen screen = commands_screen(settings->format);
        ranking_print_heading(benchmarks.whole, &metrics, NULL, &screen);
        benchmark_table_print(&benchmarks, &metrics, &screen);
    }
    free(metrics.items);
    benchmarks_free(&benchmarks);
}

static int report(int argc, char **argv)
{
    Settings settings = {.selection.limit = OPTION_UNSET};
    Selection *selection = &settings.selection;
    Hiding hiding = {0};
    int order = NO_ORDER;
    int grouping = GROUP_BY_FUNCTION;
    int format = FORMAT_TEXT;
    bool as_json = false;
    const Option options[] = {
        EVENTS_OPTION(&settings.events),
        BY_OPTION(&grouping),
        {"sort", 's', "self|inclusive|calls|name", option_choice, &order,
         "the order of the rows (default: self)"},
        {"limit", 'n', "N", option_count, &selection->limit,
         "at most N functions, 0 for all (default: 20; JSON: 0)"},
        {"threshold", 't', "PERCENT", option_percent, &selection->threshold,
         "leave out functions below this share of the total"},
        {"filter", 0, "TEXT", option_text, &selection->filter,
         "only functions with TEXT in their name"},
        {"function", 'f', "NAME", option_text, &settings.function,
         "show this function's callers and callees"},
        LABEL_OPTION,
        BUDGET_OPTION(&settings.budgets),
        {"allow-missing", 0, NULL, option_flag, &settings.scrutiny.allows_missing,
         "accept that a benchmark was skipped"},
        ALLOW_UNSEEN_OPTION(&settings.scrutiny.allows_unseen),
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        {"format", 0, "text|json|markdown|github-benchmark|bencher|bencher-v0", option_choice,
         &format, "the form of the output (default: text)"},
        JSON_OPTION(&as_json),
        {0},
    };
    Operands files = options_parse(&report_command, options, argc, argv);
    settings.format = commands_choose_format(&report_command, format, as_json);
    settings.chooses_functions = order != NO_ORDER || selection->limit != OPTION_UNSET ||
                                 selection->threshold || selection->filter || settings.function;
    selection->order = order == NO_ORDER ? SORT_SELF : (SortOrder)order;
    settings.scrutiny.is_gate = limits_have_gate(&settings.budgets.limits);
    if (!settings.scrutiny.is_gate &&
        (settings.scrutiny.allows_missing || settings.scrutiny.allows_unseen))
        options_fail(&report_command, "--allow-missing and --allow-unseen are for --budget");
    bool is_table = settings.format == FORMAT_TEXT || settings.format == FORMAT_MARKDOWN;
    if (selection->limit == OPTION_UNSET)
        selection->limit = is_table ? DEFAULT_LIMIT : 0;

    if (grouping == GROUP_BY_FUNCTION)
        report_functions(&settings, files, &hiding);
    else if (settings.chooses_functions || hiding.patterns.count > 0)
        options_fail(&report_command, "options that choose, sort or hide functions are for "
                                      "--by=function");
    else
        report_benchmarks(&settings, files, (Grouping)grouping);
    // Other programs read a history, and would stumble over more lines.
    Screen screen = is_table ? commands_screen(settings.format) : screen_for(stderr);
    if (settings.format != FORMAT_JSON)
        budget_lines_print(&settings.budgets, &screen);
    budgets_free(&settings.budgets);
    return settings.is_over_budget ? EXIT_REGRESSION : EXIT_SUCCESS;
}

const Command report_command = {"report", "FILE...",
                                "List the costliest functions, or the callers and callees of one",
                                "--sort=inclusive callgrind.out.1234", report};
