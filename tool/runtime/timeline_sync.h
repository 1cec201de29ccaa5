// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: turns the calls of sync_functions.h into orderings.
//
// A call counts even if it does not block, since whether it does is an accident of the schedule.
#ifndef ARCGRIND_RUNTIME_TIMELINE_SYNC_H
#define ARCGRIND_RUNTIME_TIMELINE_SYNC_H

#include "tool/model/timeline.h"

// The top frame has FRAME_SYNCS, and has just been pushed, or is about to be popped.
void timeline_sync_enter(void);
void timeline_sync_leave(void);

// The outermost function on the top of the stack that means something to the timeline, or NULL.
const SyncFunction *timeline_sync_enclosing(void);

// If all threads of the scope that this one has opened in Rust are done, it now comes after them.
void timeline_sync_close_scope(TimelineThread *thread);

#endif
