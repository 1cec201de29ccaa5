// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/call_tree.h"

#include "base/memory.h"
#include "model/events.h"

#include <stdlib.h>

CallTree call_tree_new(size_t event_count)
{
    return (CallTree){event_count, map_new(sizeof(Symbol), sizeof(Symbol)),
                      map_new(sizeof(NodeKey), sizeof(TreeNode) + event_count * sizeof(uint64_t))};
}

void call_tree_clear(CallTree *tree)
{
    map_clear(&tree->symbols);
    map_clear(&tree->nodes);
}

uint32_t call_tree_add(CallTree *tree, NodeKey key, Calls calls, const uint64_t *self)
{
    if (tree->nodes.count == 0)
        map_number(&tree->nodes, &(NodeKey){UINT32_MAX, UINT32_MAX});
    uint32_t number = map_number(&tree->nodes, &key);
    TreeNode *node = map_at(&tree->nodes, number);
    calls_add(&node->calls, calls);
    costs_add(node->self, self, tree->event_count);
    return number;
}

void call_tree_graft(CallTree *tree, const Symbol *root, const CallTree *other)
{
    uint32_t *numbers = allocate(other->nodes.count + 1, sizeof *numbers);
    uint64_t *no_costs = allocate(tree->event_count, sizeof *no_costs);
    numbers[0] =
        call_tree_add(tree, (NodeKey){0, map_number(&tree->symbols, root)}, (Calls){0}, no_costs);
    for (size_t i = 1; i < other->nodes.count; i++) {
        const TreeNode *node = call_tree_node(other, i);
        NodeKey key = {numbers[node->key.parent],
                       map_number(&tree->symbols, call_tree_symbol(other, i))};
        numbers[i] = call_tree_add(tree, key, node->calls, node->self);
    }
    free(no_costs);
    free(numbers);
}

bool call_tree_is_cut(const CallTree *tree)
{
    Name unknown = name_of(UNKNOWN_NAME);
    return map_find(&tree->symbols, &(Symbol){name_of(BEYOND_LIMIT_NAME), unknown, unknown});
}

static uint32_t parent_of(const CallTree *tree, size_t node)
{
    return call_tree_node(tree, node)->key.parent;
}

uint64_t *call_tree_totals(const CallTree *tree)
{
    size_t events = tree->event_count;
    uint64_t *totals = allocate(tree->nodes.count, events * sizeof *totals);
    for (size_t i = tree->nodes.count; i-- > 1;) {
        costs_add(totals + i * events, call_tree_node(tree, i)->self, events);
        costs_add(totals + parent_of(tree, i) * events, totals + i * events, events);
    }
    return totals;
}

// Each node takes the next free stretch of its parent's, as long as its own subtree.
uint32_t *call_tree_order(const CallTree *tree)
{
    size_t count = tree->nodes.count;
    uint32_t *order = allocate(count, sizeof *order);
    uint32_t *descendants = allocate(count, sizeof *descendants);
    uint32_t *last_taken = allocate(count, sizeof *last_taken);
    for (size_t i = count; i-- > 1;)
        descendants[parent_of(tree, i)] += descendants[i] + 1;
    for (uint32_t i = 1; i < count; i++) {
        last_taken[i] = last_taken[parent_of(tree, i)] + 1;
        order[last_taken[i]] = i;
        last_taken[parent_of(tree, i)] += descendants[i] + 1;
    }
    free(descendants);
    free(last_taken);
    return order;
}

uint32_t *call_tree_depths(const CallTree *tree)
{
    uint32_t *depths = allocate(tree->nodes.count, sizeof *depths);
    for (size_t i = 1; i < tree->nodes.count; i++)
        depths[i] = depths[parent_of(tree, i)] + 1;
    return depths;
}

bool *call_tree_find_recursion(const CallTree *tree)
{
    bool *is_recursive = allocate(tree->nodes.count, sizeof *is_recursive);
    uint32_t *open = allocate(tree->symbols.count, sizeof *open);
    uint32_t *order = call_tree_order(tree);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        NodeKey key = call_tree_node(tree, order[i])->key;
        for (uint32_t left = order[i - 1]; left != key.parent; left = parent_of(tree, left))
            open[call_tree_node(tree, left)->key.symbol]--;
        is_recursive[order[i]] = open[key.symbol]++ > 0;
    }
    free(order);
    free(open);
    return is_recursive;
}
