// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/folded.h"

#include "base/escape.h"
#include "base/memory.h"
#include "names/naming.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A semicolon would start another frame.
static char **name_frames(const CallTree *tree)
{
    char **names = allocate(tree->symbols.count, sizeof *names);
    for (size_t i = 0; i < tree->symbols.count; i++) {
        char *name = escape_plain_copy(naming_show(((Symbol *)map_at(&tree->symbols, i))->name));
        for (char *next = name; (next = strchr(next, ';'));)
            *next = ':';
        names[i] = name;
    }
    return names;
}

void folded_write(FILE *out, const CallTree *tree, const Metric *metric, bool shows_roots)
{
    char **names = name_frames(tree);
    uint32_t *order = call_tree_order(tree);
    uint32_t *depths = call_tree_depths(tree);
    const char **path = allocate(tree->nodes.count, sizeof *path);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, order[i]);
        uint32_t depth = depths[order[i]];
        uint64_t cost = metric_value(metric, node->self);
        path[depth] = names[node->key.symbol];
        for (uint32_t level = shows_roots ? 1 : 2; cost > 0 && level <= depth; level++) {
            fputs_unlocked(path[level], out);
            putc_unlocked(level < depth ? ';' : ' ', out);
        }
        if (cost > 0)
            fprintf(out, "%" PRIu64 "\n", cost);
    }
    free(path);
    free(depths);
    free(order);
    for (size_t i = 0; i < tree->symbols.count; i++)
        free(names[i]);
    free(names);
}
