// SPDX-License-Identifier: GPL-2.0-or-later
// The stacks of a profile, as a tree with one node for each path of calls. docs/format.md says how
// recursion is collapsed. Node 0 is the parent of all roots, and a node's number is above its
// parent's.
#ifndef ARCGRIND_MODEL_CALL_TREE_H
#define ARCGRIND_MODEL_CALL_TREE_H

#include "model/symbol.h"

// The root under which the tool puts the paths that it had no room for.
#define BEYOND_LIMIT_NAME "(beyond --stacks-max-nodes)"

typedef struct {
    uint32_t parent;
    uint32_t symbol;
} NodeKey;

typedef struct {
    NodeKey key;
    Calls calls;
    uint64_t self[];
} TreeNode;

typedef struct {
    size_t event_count;
    Map symbols;
    Map nodes;
} CallTree;

CallTree call_tree_new(size_t event_count);
void call_tree_clear(CallTree *tree);

// Adds to a child of `parent`, which is made if need be, and returns the child's number.
uint32_t call_tree_add(CallTree *tree, NodeKey key, Calls calls, const uint64_t *self);

// Adds all paths of the other tree, below a root.
void call_tree_graft(CallTree *tree, const Symbol *root, const CallTree *other);

// Whether some paths lack their callers.
bool call_tree_is_cut(const CallTree *tree);

// For each node, the costs of it and all below it, event by event. Free the array.
uint64_t *call_tree_totals(const CallTree *tree);

// The numbers of all nodes, depth first, from node 0 on. Free the array.
uint32_t *call_tree_order(const CallTree *tree);

// For each node, how many ancestors it has. Free the array.
uint32_t *call_tree_depths(const CallTree *tree);

// For each node, whether an ancestor has the same symbol. Free the array.
bool *call_tree_find_recursion(const CallTree *tree);

static inline const TreeNode *call_tree_node(const CallTree *tree, size_t number)
{
    return map_at(&tree->nodes, number);
}

static inline const Symbol *call_tree_symbol(const CallTree *tree, size_t node)
{
    return map_at(&tree->symbols, call_tree_node(tree, node)->key.symbol);
}

#endif
