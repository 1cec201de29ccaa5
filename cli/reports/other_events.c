// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/other_events.h"

#include "base/memory.h"
#include "reports/ranking.h"
#include "text/table.h"

#include <stdlib.h>

enum { ROWS = 5, MOST_EVENTS = 4 };

// The first of each decides the order.
static const char *const groups[][MOST_EVENTS] = {
    {"SpLoss1", "AcCost1", "SpLoss2", "AcCost2"}, {"DLdmw", "DLdmr", "ILdmr"},
    {"Allocs", "AllocBytes", PEAK_EVENT},         {"Ge"},
    {"sysCount", "sysTime", "sysCpuTime"},
};

static void add_group(Metrics *metrics, const Events *events, size_t group)
{
    for (size_t i = 0; i < MOST_EVENTS && groups[group][i]; i++)
        metrics->count +=
            events_find_metric(events, groups[group][i], &metrics->items[metrics->count]);
}

static List cells_of(const Metrics *metrics, const uint64_t *costs)
{
    List cells = {0};
    for (size_t i = 0; i < metrics->count; i++)
        list_add(&cells, number_grouped(metric_value(&metrics->items[i], costs)).text);
    return cells;
}

static void print_group(const Graph *graph, const Metrics *metrics, const Screen *screen)
{
    List cells = {0};
    for (size_t i = 0; i < metrics->count; i++)
        list_add(&cells, metrics->items[i].name);
    list_add(&cells, "Function");
    Table table = table_new(CELLS_IN(cells));
    list_free(&cells);
    cells = cells_of(metrics, graph->profile->totals);
    table_add(&table, CELLS_IN(cells), "(total)", NULL, STYLE_PLAIN);
    list_free(&cells);
    Ranking ranking = ranking_build(graph, metrics->items, &(Selection){.limit = ROWS});
    for (size_t i = 0; i < ranking.count && ranking.entries[i].self > 0; i++) {
        const Function *function = ranking.entries[i].function;
        cells = cells_of(metrics, function->self);
        table_add_function(&table, CELLS_IN(cells), &function->symbol, STYLE_PLAIN);
        list_free(&cells);
    }
    free(ranking.entries);
    fputc('\n', screen->out);
    table_print(&table, screen);
}

void other_events_print(const Graph *graph, const Screen *screen)
{
    Metrics metrics = {allocate(MOST_EVENTS, sizeof(Metric)), 0};
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        metrics.count = 0;
        add_group(&metrics, &graph->profile->events, group);
        if (metrics.count > 0)
            print_group(graph, &metrics, screen);
    }
    free(metrics.items);
}

Metrics other_events_with_first(const Events *events)
{
    Metrics metrics = {allocate(1 + COUNT_OF(groups) * MOST_EVENTS, sizeof(Metric)), 1};
    metrics.items[0] = events_choose(events, NULL);
    for (size_t group = 0; group < COUNT_OF(groups); group++)
        add_group(&metrics, events, group);
    return metrics;
}
