// SPDX-License-Identifier: GPL-2.0-or-later
// A profile's functions in order of cost, and the table that shows them.
#ifndef ARCGRIND_REPORTS_RANKING_H
#define ARCGRIND_REPORTS_RANKING_H

#include "base/numbers.h"
#include "model/graph.h"
#include "reports/misses.h"

typedef enum { SORT_SELF, SORT_INCLUSIVE, SORT_CALLS, SORT_NAME } SortOrder;

typedef struct {
    SortOrder order;
    uint64_t limit;       // 0 for all.
    Percent threshold;    // Of inclusive cost when sorting by that, and otherwise of self cost.
    const char *filter;   // Part of the name, or NULL.
    const bool *is_named; // Which of the graph's functions may be chosen; NULL for all.
} Selection;

typedef struct {
    const Function *function;
    uint64_t self;
    uint64_t inclusive;
    Calls calls;
} Entry;

typedef struct {
    const Graph *graph;
    const Metric *metric;
    uint64_t total;
    Entry *entries; // To be freed.
    size_t count;
    size_t beyond_limit;
} Ranking;

Ranking ranking_build(const Graph *graph, const Metric *metric, const Selection *selection);

// The program and the totals. `rates` may be NULL.
void ranking_print_heading(const Profile *profile, const Metrics *metrics, const MissRates *rates,
                           const Screen *screen);

// The metrics start with the ranking's own. Returns whether it has marked a count as an estimate.
bool ranking_print_entries(const Ranking *ranking, const Entry *entries, size_t count,
                           const Metrics *metrics, const MissRates *rates, const Screen *screen);

#endif
