// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/paths.h"

#include "base/memory.h"

#include <stdlib.h>

// An ending is a shorter ending and the symbol before it, and is known by its number plus one.
static Path *path_of(const CallTree *tree, uint32_t node, uint64_t depth, Map *endings, Map *paths)
{
    uint32_t key = depth ? 0 : node;
    uint32_t length = 0;
    uint32_t above = node;
    for (; above && (!depth || length <= depth); length++) {
        NodeKey frame = call_tree_node(tree, above)->key;
        if (depth)
            key = map_number(endings, &(NodeKey){key, frame.symbol}) + 1;
        above = frame.parent;
    }
    Path *path = map_get(paths, &key);
    path->node = node;
    path->length = length;
    return path;
}

Map paths_find(const Graph *graph, const bool *is_named, uint64_t depth)
{
    const CallTree *tree = &graph->profile->tree;
    size_t events = tree->event_count;
    uint32_t *functions = graph_find_stack_symbols(graph);
    uint64_t *totals = call_tree_totals(tree);
    bool *is_recursive = call_tree_find_recursion(tree);
    Map endings = map_new(sizeof(NodeKey), sizeof(NodeKey));
    Map paths = map_new(sizeof(uint32_t), sizeof(Path) + events * sizeof(uint64_t));
    for (uint32_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, i);
        uint32_t function = functions[node->key.symbol];
        if (function == NO_FUNCTION || !is_named[function])
            continue;
        Path *path = path_of(tree, i, depth, &endings, &paths);
        calls_add(&path->calls, node->calls);
        path->has_outermost_call |= !is_recursive[i];
        if (!is_recursive[i])
            costs_add(path->cost, totals + i * events, events);
    }
    map_clear(&endings);
    free(is_recursive);
    free(totals);
    free(functions);
    return paths;
}
