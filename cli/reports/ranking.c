// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/ranking.h"

#include "base/memory.h"
#include "text/cost_cells.h"
#include "text/estimates.h"
#include "text/table.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static int compare_entries(const void *left, const void *right, void *data)
{
    const Entry *a = left;
    const Entry *b = right;
    SortOrder sort = *(const SortOrder *)data;
    int order = 0;
    if (sort == SORT_INCLUSIVE)
        order = compare_counts(b->inclusive, a->inclusive);
    if (sort == SORT_CALLS)
        order = compare_counts(b->calls.count, a->calls.count);
    if (sort == SORT_SELF)
        order = compare_counts(b->self, a->self);
    return order ? order : symbol_compare(&a->function->symbol, &b->function->symbol);
}

static bool passes_filter(const char *filter, Name name)
{
    char *anywhere = string_format("*%s*", filter);
    bool passes = strstr(name, filter) || fnmatch(anywhere, name, 0) == 0;
    free(anywhere);
    return passes;
}

static bool is_selected(const Entry *entry, const Selection *selection, uint64_t total)
{
    Name name = entry->function->symbol.name;
    uint64_t cost = selection->order == SORT_INCLUSIVE ? entry->inclusive : entry->self;
    return compare_share(cost, total, selection->threshold) >= 0 &&
           (!selection->filter || passes_filter(selection->filter, name));
}

Ranking ranking_build(const Graph *graph, const Metric *metric, const Selection *selection)
{
    Ranking ranking = {
        .graph = graph,
        .metric = metric,
        .total = metric_value(metric, graph->profile->totals),
        .entries = allocate(graph->functions.count, sizeof(Entry)),
    };
    for (size_t i = 0; i < graph->functions.count; i++) {
        const Function *function = graph_function(graph, i);
        Entry entry = {function, metric_value(metric, function->self),
                       metric_value(metric, function->inclusive), function->calls};
        if ((!selection->is_named || selection->is_named[i]) &&
            is_selected(&entry, selection, ranking.total))
            ranking.entries[ranking.count++] = entry;
    }
    SortOrder order = selection->order;
    qsort_r(ranking.entries, ranking.count, sizeof(Entry), compare_entries, &order);
    if (selection->limit > 0 && ranking.count > selection->limit) {
        ranking.beyond_limit = ranking.count - selection->limit;
        ranking.count = selection->limit;
    }
    return ranking;
}

void ranking_print_heading(const Profile *profile, const Metrics *metrics, const MissRates *rates,
                           const Screen *screen)
{
    char *events = events_join(&profile->events);
    if (profile->command)
        screen_field(screen, "Program:", profile->command);
    if (profile->revision)
        screen_field(screen, "Rev.:", profile->revision);
    if (profile->events.count > 1)
        screen_field(screen, "Events:", events);
    free(events);
    for (const Metric *metric = metrics->items; metric < metrics->items + metrics->count;
         metric++) {
        Number count = number_grouped(metric_value(metric, profile->totals));
        bool is_bound = profile->facts.peaks > 1 && metric_is_peak(metric);
        char *total =
            string_format("%s %s%s", count.text, metric->name, is_bound ? ", an upper bound" : "");
        screen_field(screen, "Total:", total);
        free(total);
    }
    char *excluded = string_format("%s Ir, as excluded from benchmarks",
                                   number_grouped(profile->facts.excluded).text);
    if (profile->facts.excluded > 0)
        screen_field(screen, "Without:", excluded);
    free(excluded);
    if (rates)
        misses_print_totals(rates, profile->totals, screen);
}

bool ranking_print_entries(const Ranking *ranking, const Entry *entries, size_t count,
                           const Metrics *metrics, const MissRates *rates, const Screen *screen)
{
    const uint64_t *totals = ranking->graph->profile->totals;
    List cells = {0};
    cost_cells_head(&cells, metrics, "Self", true);
    cost_cells_head(&cells, metrics, metrics->count > 1 ? "Incl." : "Inclusive", true);
    list_add(&cells, "Calls");
    misses_head(&cells, rates);
    list_add(&cells, "Function");
    Table table = table_new(CELLS_IN(cells));
    bool has_estimate = false;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        list_free(&cells);
        cost_cells_add(&cells, metrics, entry->function->self, totals);
        cost_cells_add(&cells, metrics, entry->function->inclusive, totals);
        list_add(&cells, estimates_calls(entry->calls).text);
        misses_add_cells(&cells, rates, entry->function->self);
        table_add_function(&table, CELLS_IN(cells), &entry->function->symbol, STYLE_PLAIN);
        has_estimate |= entry->calls.is_estimate;
    }
    list_free(&cells);
    fputc('\n', screen->out);
    table_print(&table, screen);
    return has_estimate;
}
