// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/graph.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "model/cycles.h"
#include "names/spelling.h"

#include <stdlib.h>

// A context that is only the target of a jump is no function of the graph.
static bool *find_active_contexts(const Profile *profile)
{
    bool *is_active = allocate(profile->contexts.count, sizeof *is_active);
    for (size_t i = 0; i < profile->contexts.count; i++) {
        for (size_t event = 0; event < profile->events.count; event++)
            is_active[i] |= profile_context(profile, i)->self[event] > 0;
    }
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const Arc *arc = map_at(&profile->arcs, i);
        is_active[arc->key.caller] = is_active[arc->key.callee] = true;
    }
    return is_active;
}

static Name clone_of(const Graph *graph, Name context)
{
    return graph->profile->traits[TRAIT_PLAIN_NAMES] ? context : spelling_function(context);
}

static Symbol key_of(const Graph *graph, const Symbol *symbol)
{
    Symbol key = {clone_of(graph, symbol->name), symbol->file, symbol->object};
    if (graph->clones == CLONES_JOINED)
        key.name = spelling_across_builds(key.name);
    if (graph->profile->traits[TRAIT_CACHEGRIND])
        key.file = NULL;
    return key;
}

static Membership place_context(Graph *graph, const Symbol *symbol)
{
    Name clone = clone_of(graph, symbol->name);
    Symbol key = key_of(graph, symbol);
    return (Membership){map_number(&graph->functions, &key), spelling_is_inner(symbol->name, clone),
                        clone};
}

static void create_functions(Graph *graph)
{
    const Profile *profile = graph->profile;
    bool *is_active = find_active_contexts(profile);
    for (size_t i = 0; i < profile->contexts.count; i++)
        graph->members[i] = is_active[i]
                                ? place_context(graph, &profile_context(profile, i)->symbol)
                                : (Membership){.function = NO_FUNCTION};
    free(is_active);

    size_t events = profile->events.count;
    graph->costs = allocate(graph->functions.count, 2 * events * sizeof *graph->costs);
    for (size_t i = 0; i < graph->functions.count; i++) {
        Function *function = graph_function(graph, i);
        function->symbol = function->key;
        function->self = graph->costs + 2 * events * i;
        function->inclusive = function->self + events;
    }
}

static void add_self_costs(Graph *graph)
{
    const Profile *profile = graph->profile;
    uint64_t *heaviest = allocate(graph->functions.count, sizeof *heaviest);
    for (size_t i = 0; i < profile->contexts.count; i++) {
        const Context *context = profile_context(profile, i);
        const Membership *member = &graph->members[i];
        if (member->function == NO_FUNCTION)
            continue;
        Function *function = graph_function(graph, member->function);
        costs_add(function->self, context->self, profile->events.count);
        if (!member->is_inner)
            costs_add(function->inclusive, context->self, profile->events.count);
        // Where a function was joined from several files, show the one with the most cost.
        if (!function->symbol.file || context->self[0] > heaviest[member->function]) {
            function->symbol.file = context->symbol.file;
            heaviest[member->function] = context->self[0];
        }
    }
    free(heaviest);
}

bool graph_is_outermost_call(const Graph *graph, size_t caller, size_t callee)
{
    const Membership *to = &graph->members[callee];
    return !to->is_inner && to->function != graph->members[caller].function;
}

// Inclusive cost is summed over what the outermost level does, not over the calls into it, so
// that roots such as thread entries and signal handlers have one too.
static void add_arc(Graph *graph, const Arc *arc)
{
    size_t events = graph->profile->events.count;
    const Membership *from = &graph->members[arc->key.caller];
    const Membership *to = &graph->members[arc->key.callee];
    bool stays_inside = from->function == to->function;
    if (!from->is_inner && (!stays_inside || to->is_inner))
        costs_add(graph_function(graph, from->function)->inclusive, arc->cost, events);
    // From f to f.part.0 is no call of f.
    if (stays_inside && from->clone != to->clone &&
        spelling_across_builds(from->clone) == spelling_across_builds(to->clone))
        return;

    Function *callee = graph_function(graph, to->function);
    Arc *joined = map_get(&graph->arcs, &(ArcKey){from->function, to->function});
    calls_add(&callee->calls, arc->calls);
    calls_add(&joined->calls, arc->calls);
    if (graph_is_outermost_call(graph, arc->key.caller, arc->key.callee))
        costs_add(joined->cost, arc->cost, events);
}

// For each cycle, the self cost of its members and the cost of the calls that leave it.
static uint64_t *sum_cycles(const Graph *graph, const uint32_t *cycle)
{
    const Profile *profile = graph->profile;
    size_t events = profile->events.count;
    uint64_t *sums = allocate(graph->functions.count, events * sizeof *sums);
    for (size_t i = 0; i < graph->functions.count; i++)
        costs_add(sums + cycle[i] * events, graph_function(graph, i)->self, events);
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const Arc *arc = map_at(&profile->arcs, i);
        uint32_t from = cycle[graph->members[arc->key.caller].function];
        if (from != cycle[graph->members[arc->key.callee].function])
            costs_add(sums + from * events, arc->cost, events);
    }
    return sums;
}

// Where a profile does not tell recursion levels apart, mutual recursion counts the same cost many
// times over. No function can cost more than its whole cycle, which is exact for the function by
// which the cycle is entered.
static void bound_inclusive_costs(Graph *graph)
{
    size_t events = graph->profile->events.count;
    uint32_t *cycle = cycles_find(graph->functions.count, &graph->arcs);
    uint64_t *cycle_costs = sum_cycles(graph, cycle);
    for (size_t i = 0; i < graph->functions.count; i++) {
        Function *function = graph_function(graph, i);
        for (size_t event = 0; event < events; event++) {
            uint64_t bound =
                smaller(cycle_costs[cycle[i] * events + event], graph->profile->totals[event]);
            function->inclusive[event] =
                larger(function->self[event], smaller(function->inclusive[event], bound));
        }
    }
    for (size_t i = 0; i < graph->arcs.count; i++) {
        Arc *arc = map_at(&graph->arcs, i);
        for (size_t event = 0; event < events; event++)
            arc->cost[event] = smaller(arc->cost[event], graph->profile->totals[event]);
    }
    free(cycle_costs);
    free(cycle);
}

// Sets one event of the inclusive costs and the arcs. `totals` and `is_recursive` are by node.
static void take_from_stacks(Graph *graph, size_t event, const uint64_t *totals,
                             const bool *is_recursive)
{
    const CallTree *tree = &graph->profile->tree;
    uint32_t *functions = graph_find_stack_symbols(graph);
    for (size_t i = 0; i < graph->functions.count; i++)
        graph_function(graph, i)->inclusive[event] = 0;
    for (size_t i = 0; i < graph->arcs.count; i++)
        ((Arc *)map_at(&graph->arcs, i))->cost[event] = 0;
    for (size_t i = 1; i < tree->nodes.count; i++) {
        NodeKey key = call_tree_node(tree, i)->key;
        ArcKey ends = {key.parent ? functions[call_tree_node(tree, key.parent)->key.symbol]
                                  : NO_FUNCTION,
                       functions[key.symbol]};
        if (is_recursive[i] || ends.callee == NO_FUNCTION || ends.caller == ends.callee)
            continue;
        uint64_t cost = totals[i * tree->event_count + event];
        graph_function(graph, ends.callee)->inclusive[event] += cost;
        Arc *arc = map_find(&graph->arcs, &ends);
        if (arc)
            arc->cost[event] += cost;
    }
    free(functions);
}

// Calls lack the events of --cacheuse, and plain names and joined tiers lack the levels of a
// recursion.
static void complete_from_stacks(Graph *graph)
{
    const Profile *profile = graph->profile;
    uint64_t *totals = NULL;
    bool *is_recursive = NULL;
    for (size_t event = 0; event < profile->events.count; event++) {
        if (!events_is_missing_from_calls(profile->events.names[event]) &&
            !profile->traits[TRAIT_PLAIN_NAMES] && !profile->traits[TRAIT_JOINED_TIERS])
            continue;
        if (!totals) {
            totals = call_tree_totals(&profile->tree);
            is_recursive = call_tree_find_recursion(&profile->tree);
        }
        take_from_stacks(graph, event, totals, is_recursive);
    }
    free(is_recursive);
    free(totals);
}

Graph graph_build(const Profile *profile, Clones clones)
{
    Graph graph = {
        .profile = profile,
        .clones = clones,
        .functions = map_new(sizeof(Symbol), sizeof(Function)),
        .arcs = map_new(sizeof(ArcKey), profile->arcs.record_size),
        .members = allocate(profile->contexts.count, sizeof(Membership)),
    };
    create_functions(&graph);
    add_self_costs(&graph);
    for (size_t i = 0; i < profile->arcs.count; i++)
        add_arc(&graph, map_at(&profile->arcs, i));
    bound_inclusive_costs(&graph);
    if (profile_has_whole_stacks(profile))
        complete_from_stacks(&graph);
    return graph;
}

void graph_free(Graph *graph)
{
    map_clear(&graph->functions);
    map_clear(&graph->arcs);
    free(graph->members);
    free(graph->costs);
}

uint32_t graph_find(const Graph *graph, const Symbol *symbol)
{
    Symbol key = key_of(graph, symbol);
    const Function *function = map_find(&graph->functions, &key);
    return function ? graph_number(graph, function) : NO_FUNCTION;
}

uint32_t *graph_find_stack_symbols(const Graph *graph)
{
    const Map *symbols = &graph->profile->tree.symbols;
    uint32_t *functions = allocate(symbols->count, sizeof *functions);
    for (size_t i = 0; i < symbols->count; i++)
        functions[i] = graph_find(graph, map_at(symbols, i));
    return functions;
}
