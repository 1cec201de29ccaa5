// SPDX-License-Identifier: GPL-2.0-or-later
// The call graph as people think of it: one node for each function, whatever its recursion levels
// and calling contexts. A function's inclusive cost is that of its outermost calls, so it lies
// between its self cost and the total.
#ifndef ARCGRIND_MODEL_GRAPH_H
#define ARCGRIND_MODEL_GRAPH_H

#include "model/profile.h"

typedef struct {
    Symbol key;
    Symbol symbol;
    Calls calls;
    uint64_t *self;
    uint64_t *inclusive;
} Function;

// How one of the profile's contexts enters the graph.
typedef struct {
    uint32_t function; // NO_FUNCTION for a context without any cost or call.
    bool is_inner;     // An inner level of a recursion.
    Name clone;        // The function's name, with any compiler's suffix still on.
} Membership;

#define NO_FUNCTION UINT32_MAX

typedef enum { CLONES_APART, CLONES_JOINED } Clones;

typedef struct {
    const Profile *profile;
    Clones clones;
    Map functions;
    Map arcs; // Between functions. They count all calls, but only the cost of outermost ones.
    Membership *members;
    uint64_t *costs; // What the functions' arrays point into.
} Graph;

// The profile must outlive the graph.
Graph graph_build(const Profile *profile, Clones clones);

void graph_free(Graph *graph);

// Whether calls between these contexts enter a function that is not already running.
bool graph_is_outermost_call(const Graph *graph, size_t caller, size_t callee);

// The function of a context's symbol or of one in the stacks, or NO_FUNCTION.
uint32_t graph_find(const Graph *graph, const Symbol *symbol);

// The same for each symbol of the stacks. Free the array.
uint32_t *graph_find_stack_symbols(const Graph *graph);

static inline Function *graph_function(const Graph *graph, size_t number)
{
    return map_at(&graph->functions, number);
}

static inline uint32_t graph_number(const Graph *graph, const Function *function)
{
    return (uint32_t)(function - graph_function(graph, 0));
}

#endif
