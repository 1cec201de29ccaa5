// SPDX-License-Identifier: GPL-2.0-or-later
// Counters for single paths. Most paths have none: they count in their function's context, and the
// clock gives their cost. Two kinds need more, and count in a twin of that context:
//
// - A function with inlined code has its cost split by scope. It borrows one of a few twins, whose
//   counts are moved out when another path needs it.
// - A busy path of such a function gets a twin for good, and so do the busy paths that lead to it.
//   Copies then go from twin to twin without a look-up.
//
// A twin has counts and jumps, but no arcs.
#ifndef ARCGRIND_MODEL_PATH_CONTEXTS_H
#define ARCGRIND_MODEL_PATH_CONTEXTS_H

#include "tool/model/arcs.h"

// The listener adds a twin's costs to the nodes of its path. That needs the estimates of inlined
// calls, which are a higher layer's job.
typedef void TwinListener(const Context *twin, const Block *const *blocks_run);
void path_contexts_listen(TwinListener *add_to_tree);

// The twin that the path has for good, or NULL.
Context *path_context_find(Context *context, PathNode *path);
// Gives the path such a twin. That is the one which it has borrowed, if any.
Context *path_context_give(Context *context, PathNode *path);
// One that no open call of another path counts in. See `open_calls` in Context.
Context *path_context_borrow(Context *context, PathNode *path);
// How many calls make a path busy. It rises as twins are given, which bounds their memory.
extern ULong path_contexts_threshold;

// Moves the costs of all twins to the tree and to their contexts, and takes them off the list.
void path_contexts_gather(ThreadProfile *profile);

#endif
