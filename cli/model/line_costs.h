// SPDX-License-Identifier: GPL-2.0-or-later
// The source lines that each function ran, with their costs.
#ifndef ARCGRIND_MODEL_LINE_COSTS_H
#define ARCGRIND_MODEL_LINE_COSTS_H

#include "model/call_costs.h"

typedef struct {
    size_t function;
    Name file;
    uint64_t number;
} LineKey;

typedef struct {
    LineKey key;
    uint64_t costs[]; // Self, and then in calls.
} LineCost;

// Returns false for code without line information, or of a context that is no function.
bool line_costs_key(const Graph *graph, const Site *site, LineKey *key);

// A map of LineCost. The line on which a called function starts is in it too, even without a cost.
Map line_costs_sum(const CallCosts *spent);

// The keys of such a map, by file, then function, then number. Free the array.
LineKey *line_costs_sorted_keys(const Map *lines);

#endif
