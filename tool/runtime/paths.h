// SPDX-License-Identifier: GPL-2.0-or-later
// Gives each frame its path, with --stacks=yes or --stacks-out-file, and charges the path.
//
// A frame that counts in its function's own context has its self cost told by the clock: its node
// gains what the frame has cost, and loses what each of its calls has. A frame that counts in a
// twin (see path_contexts.h) needs nothing here, since the twin's counts are that cost.
#ifndef ARCGRIND_RUNTIME_PATHS_H
#define ARCGRIND_RUNTIME_PATHS_H

#include "tool/runtime/frame.h"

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
