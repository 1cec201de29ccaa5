// SPDX-License-Identifier: GPL-2.0-or-later
// The paths of calls that lead to some functions. As in the call graph, a recursive call adds to
// the calls but not to the cost, so a function's paths add up to its calls and its inclusive cost.
#ifndef ARCGRIND_MODEL_PATHS_H
#define ARCGRIND_MODEL_PATHS_H

#include "model/graph.h"

typedef struct {
    uint32_t key;    // Paths that end alike have the same.
    uint32_t node;   // The last of one of them in the tree.
    uint32_t length; // How many frames it has, from there up.
    bool has_outermost_call;
    Calls calls;
    uint64_t cost[];
} Path;

// Returns a map of paths. With a `depth` other than 0, those with the same last `depth` callers are
// one. `is_named` is by the graph's functions.
Map paths_find(const Graph *graph, const bool *is_named, uint64_t depth);

#endif
