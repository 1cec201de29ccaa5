// SPDX-License-Identifier: GPL-2.0-or-later
// Gives each frame its path, with --stacks=yes or --stacks-out-file, and charges the path.
//
// A frame that counts in its function's own context has its self cost told by the clock: its node
// gains what the frame has cost, and loses what each of its calls has. A frame that counts in a
// twin (see path_contexts.h) needs nothing here, since the twin's counts are that cost.
#ifndef ARCGRIND_RUNTIME_PATHS_H
#define ARCGRIND_RUNTIME_PATHS_H

#include "tool/model/path_contexts.h"
#include "tool/runtime/frame.h"

// Where a call stands in the tree.
typedef struct {
    PathNode *path;
    PathNode *charged; // the node that has its self cost, or NULL if it counts in a twin
} PathPlace;

// Whether the function's calls need a twin to be repeated. For any other, the path can be found
// afterwards, since it makes no difference to where blocks count.
static inline Bool paths_need_twin(const Function *function)
{
    return function->scopes || function->watched_count;
}

// The frame must have a path.
PathPlace paths_place_of(const Frame *frame);
// That of a call which is not shown, and counts in this context.
PathPlace paths_hidden_place(PathNode *caller, const Context *callee);

static inline void paths_count_entry(PathNode *entry, ULong calls)
{
    if (UNLIKELY(!entry->is_used))
        call_tree_use(entry);
    entry->calls += calls;
    entry->is_busy |= entry->calls >= path_contexts_threshold;
}

// For a frame that has just been filled in. `calls` is 0 if an earlier frame has counted the call.
void paths_open(Frame *frame, ULong calls);
// The frame has cost this much more.
void paths_charge(const Frame *frame, const ULong *cost);
// The node that counts the calls along an arc that is shown, from this frame.
PathNode *paths_entry_of(const Frame *caller, Arc *arc);
// For a call that gets no frame.
void paths_count_call(const Frame *caller, Arc *arc);

static inline void paths_close(const Frame *frame)
{
    frame->twin->open_calls--;
}

#endif
