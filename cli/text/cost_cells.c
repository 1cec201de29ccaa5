// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/cost_cells.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>

void cost_cells_head(List *cells, const Metrics *metrics, const char *title, bool has_share)
{
    for (size_t i = 0; i < metrics->count; i++) {
        if (metrics->count == 1)
            list_add(cells, title);
        else
            list_take(cells, string_format("%s %c%s", metrics->items[i].name,
                                           tolower((unsigned char)*title), title + 1));
        if (i == 0 && has_share)
            list_add(cells, "%");
    }
}

static void add(List *cells, const Metrics *metrics, const uint64_t *costs, const uint64_t *totals,
                bool shows_zero)
{
    for (size_t i = 0; i < metrics->count; i++) {
        const Metric *metric = &metrics->items[i];
        uint64_t cost = costs ? metric_value(metric, costs) : 0;
        bool is_shown = cost > 0 || shows_zero;
        list_add(cells, is_shown ? number_grouped(cost).text : "");
        if (i == 0 && totals)
            list_add(cells, is_shown ? number_share(cost, metric_value(metric, totals)).text : "");
    }
}

void cost_cells_add(List *cells, const Metrics *metrics, const uint64_t *costs,
                    const uint64_t *totals)
{
    add(cells, metrics, costs, totals, true);
}

void cost_cells_add_sparse(List *cells, const Metrics *metrics, const uint64_t *costs,
                           const uint64_t *totals)
{
    add(cells, metrics, costs, totals, false);
}
