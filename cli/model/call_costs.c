// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/call_costs.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "model/cycles.h"

#include <stdlib.h>

static size_t event_count(const CallCosts *costs)
{
    return costs->graph->profile->events.count;
}

// An arc's place in one of the arrays, or NULL if there is no arc or it leads back to its caller.
static uint64_t *row_of(const CallCosts *costs, uint64_t *array, uint32_t caller, uint32_t callee)
{
    const Map *arcs = &costs->graph->arcs;
    const Arc *arc = caller == callee ? NULL : map_find(arcs, &(ArcKey){caller, callee});
    return arc ? array + map_number_of(arcs, arc) * event_count(costs) : NULL;
}

static uint64_t *row_between(const CallCosts *costs, uint64_t *array, size_t from, size_t to)
{
    const Membership *members = costs->graph->members;
    return row_of(costs, array, members[from].function, members[to].function);
}

// One frame of the path that a walk through the stacks is on.
typedef struct {
    uint32_t function;
    uint32_t outer_depth; // Of the nearest earlier frame of the same function, or 0.
    uint64_t *row;        // Of the arc from its parent, or NULL.
} Frame;

// A sum may wrap on the way, since a call is added before what is nested in it is taken off.
static void measure_by_stacks(CallCosts *costs)
{
    const Graph *graph = costs->graph;
    const CallTree *tree = &graph->profile->tree;
    size_t events = event_count(costs);
    uint32_t *functions = graph_find_stack_symbols(graph);
    uint64_t *totals = call_tree_totals(tree);
    uint32_t *order = call_tree_order(tree);
    uint32_t *depths = call_tree_depths(tree);
    uint32_t *open_depths = allocate(graph->functions.count + 1, sizeof *open_depths);
    Frame *path = allocate(tree->nodes.count, sizeof *path);
    path->function = NO_FUNCTION;
    for (size_t i = 1, top = 0; i < tree->nodes.count; i++) {
        for (; top >= depths[order[i]]; top--)
            open_depths[path[top].function] = path[top].outer_depth;
        uint32_t function = functions[call_tree_node(tree, order[i])->key.symbol];
        function = (uint32_t)smaller(function, graph->functions.count); // For one that it lacks.
        Frame frame = {function, open_depths[function],
                       row_of(costs, costs->spent, path[top].function, function)};
        path[++top] = frame;
        open_depths[function] = (uint32_t)top;
        uint64_t *way_back = frame.outer_depth ? path[frame.outer_depth + 1].row : NULL;
        for (size_t event = 0; event < events; event++) {
            if (frame.row)
                frame.row[event] += totals[order[i] * events + event];
            if (way_back)
                way_back[event] -= totals[order[i] * events + event];
        }
    }
    free(path);
    free(open_depths);
    free(depths);
    free(order);
    free(totals);
    free(functions);
}

// Calls that leave a cycle cost what the profile says. Those within it share what is left.
static void measure_by_graph(CallCosts *costs)
{
    const Graph *graph = costs->graph;
    const Profile *profile = graph->profile;
    size_t events = event_count(costs);
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const Arc *arc = map_at(&profile->arcs, i);
        uint64_t *row = row_between(costs, costs->spent, arc->key.caller, arc->key.callee);
        if (row)
            costs_add(row, arc->cost, events);
    }
    uint32_t *cycle = cycles_find(graph->functions.count, &graph->arcs);
    uint64_t *explained = allocate(graph->functions.count, events * sizeof *explained);
    for (size_t i = 0; i < graph->functions.count; i++)
        costs_add(explained + i * events, graph_function(graph, i)->self, events);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const ArcKey *arc = map_at(&graph->arcs, i);
        if (cycle[arc->caller] != cycle[arc->callee])
            costs_add(explained + arc->caller * events, costs->spent + i * events, events);
    }
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const ArcKey *arc = map_at(&graph->arcs, i);
        for (size_t event = 0; event < events; event++) {
            uint64_t bound = graph_function(graph, arc->caller)->inclusive[event];
            if (cycle[arc->caller] == cycle[arc->callee])
                bound -= smaller(bound, explained[arc->caller * events + event]);
            costs->spent[i * events + event] = smaller(costs->spent[i * events + event], bound);
        }
    }
    free(explained);
    free(cycle);
}

static CallCosts measure(const Graph *graph, bool uses_stacks)
{
    const Profile *profile = graph->profile;
    size_t row_size = profile->events.count * sizeof(uint64_t);
    CallCosts costs = {graph, allocate(graph->arcs.count, row_size),
                       allocate(graph->arcs.count, row_size)};
    (uses_stacks ? measure_by_stacks : measure_by_graph)(&costs);
    for (size_t i = 0; i < profile->links.count; i++) {
        const Link *link = map_at(&profile->links, i);
        uint64_t *row =
            row_between(&costs, costs.linked, link->key.from.context, link->key.to.context);
        if (row)
            costs_add(row, link->cost, profile->events.count);
    }
    return costs;
}

CallCosts call_costs_measure(const Graph *graph)
{
    return measure(graph, profile_has_whole_stacks(graph->profile));
}

CallCosts call_costs_bound(const Graph *graph)
{
    return measure(graph, false);
}

void call_costs_free(CallCosts *costs)
{
    free(costs->spent);
    free(costs->linked);
}

const uint64_t *call_costs_of_arc(const CallCosts *costs, const Arc *arc)
{
    return costs->spent + map_number_of(&costs->graph->arcs, arc) * event_count(costs);
}

static uint64_t share_of(uint64_t cost, uint64_t part, uint64_t whole)
{
    return part >= whole ? cost : (uint64_t)((long double)cost * part / whole + 0.5L);
}

void call_costs_add_link(const CallCosts *costs, const Link *link, uint64_t *sum)
{
    const Graph *graph = costs->graph;
    const Events *events = &graph->profile->events;
    size_t from = link->key.from.context;
    size_t to = link->key.to.context;
    if (graph->members[from].function == graph->members[to].function)
        return;
    const uint64_t *spent = row_between(costs, costs->spent, from, to);
    const uint64_t *linked = row_between(costs, costs->linked, from, to);
    for (size_t i = 0; i < events->count; i++) {
        uint64_t cost = 0;
        if (!spent) // The callee is hidden, but leads on to visible code.
            cost = smaller(link->cost[i], graph->profile->totals[i]);
        else if (linked[i] > 0)
            cost = share_of(smaller(spent[i], linked[i]), link->cost[i], linked[i]);
        else if (linked[0] > 0 && events_is_missing_from_calls(events->names[i]))
            cost = share_of(spent[i], link->cost[0], linked[0]);
        sum[i] = saturating_add(sum[i], cost);
    }
}
