// SPDX-License-Identifier: GPL-2.0-or-later
// What a function spends in each of its callees, so that those and its self cost add up to its
// inclusive cost. Where a callee calls the function again, the cost from there on is left out: it
// is the function's self cost, or that of the callees of the inner call.
//
// Only stacks tell through which callee a recursion came back. Without them, a function with
// several such callees gives each of them an upper bound.
#ifndef ARCGRIND_MODEL_CALL_COSTS_H
#define ARCGRIND_MODEL_CALL_COSTS_H

#include "model/graph.h"

typedef struct {
    const Graph *graph;
    uint64_t *spent;  // For each of the graph's arcs, event by event.
    uint64_t *linked; // The same, summed over the calls as the profile's lines have them.
} CallCosts;

CallCosts call_costs_measure(const Graph *graph);
// The same without the stacks, which is quicker, for a caller that only needs to know what ran.
CallCosts call_costs_bound(const Graph *graph);
void call_costs_free(CallCosts *costs);

const uint64_t *call_costs_of_arc(const CallCosts *costs, const Arc *arc);

// Adds the part of its arc that is due to one place in the caller. Stacks hold no lines, so the
// places that make the same recursive call share its cost in proportion.
void call_costs_add_link(const CallCosts *costs, const Link *link, uint64_t *sum);

#endif
