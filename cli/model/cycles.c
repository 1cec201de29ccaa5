// SPDX-License-Identifier: GPL-2.0-or-later
// Tarjan's algorithm, without recursion, since a call graph can be deeper than our stack.
#include "model/cycles.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "model/profile.h"

#include <stdlib.h>

#define NONE UINT32_MAX

typedef struct {
    uint32_t next_arc; // The first arc not yet followed.
    uint32_t order;    // Of discovery, from 1.
    uint32_t lowest;   // The earliest open node known to be reachable.
    uint32_t parent;
    uint32_t below; // On the stack of open nodes.
} Node;

typedef struct {
    const Map *arcs;
    uint32_t *sibling_arc;
    Node *nodes;
    uint32_t *cycle;
    uint32_t top;
    uint32_t discovered;
} Search;

static void discover(Search *search, uint32_t number, uint32_t parent)
{
    Node *node = &search->nodes[number];
    node->order = node->lowest = ++search->discovered;
    node->parent = parent;
    node->below = search->top;
    search->top = number;
}

static uint32_t leave(Search *search, uint32_t number)
{
    const Node *node = &search->nodes[number];
    if (node->lowest == node->order) {
        for (; search->top != node->below; search->top = search->nodes[search->top].below)
            search->cycle[search->top] = number;
    } else {
        Node *parent = &search->nodes[node->parent];
        parent->lowest = (uint32_t)smaller(parent->lowest, node->lowest);
    }
    return node->parent;
}

// Takes one step from a node, and returns the node to go on with.
static uint32_t advance(Search *search, uint32_t number)
{
    Node *node = &search->nodes[number];
    if (node->next_arc == NONE)
        return leave(search, number);
    uint32_t callee = ((const ArcKey *)map_at(search->arcs, node->next_arc))->callee;
    node->next_arc = search->sibling_arc[node->next_arc];
    if (search->nodes[callee].order == 0) {
        discover(search, callee, number);
        return callee;
    }
    if (search->cycle[callee] == NONE)
        node->lowest = (uint32_t)smaller(node->lowest, search->nodes[callee].order);
    return number;
}

uint32_t *cycles_find(size_t node_count, const Map *arcs)
{
    Search search = {
        .arcs = arcs,
        .sibling_arc = allocate(arcs->count, sizeof(uint32_t)),
        .nodes = allocate(node_count, sizeof(Node)),
        .cycle = allocate(node_count, sizeof(uint32_t)),
        .top = NONE,
    };
    for (size_t i = 0; i < node_count; i++)
        search.nodes[i].next_arc = search.cycle[i] = NONE;
    for (uint32_t i = 0; i < arcs->count; i++) {
        Node *caller = &search.nodes[((const ArcKey *)map_at(arcs, i))->caller];
        search.sibling_arc[i] = caller->next_arc;
        caller->next_arc = i;
    }
    for (uint32_t root = 0; root < node_count; root++) {
        if (search.nodes[root].order != 0)
            continue;
        discover(&search, root, NONE);
        for (uint32_t number = root; number != NONE;)
            number = advance(&search, number);
    }
    free(search.sibling_arc);
    free(search.nodes);
    return search.cycle;
}
