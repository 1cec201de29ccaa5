// SPDX-License-Identifier: GPL-2.0-or-later
// When the open calls of a stack began, on the clock of its thread. Only for --timeline.
//
// A frame knows its start on the stack's clock, which other threads, dumps and toggles set apart
// from the thread's. So before any of those the starts are noted here, and their frames get
// FRAME_TIMED. The thread's clock must be up to date for all of these functions.
#ifndef ARCGRIND_RUNTIME_CALL_TIMES_H
#define ARCGRIND_RUNTIME_CALL_TIMES_H

#include "tool/model/timeline.h"
#include "tool/runtime/frame.h"

typedef struct {
    TimelineThread *thread; // NULL while it has been left for another stack
    XArray *starts;         // by the index of the frame, or NULL
    // The frames below this index were open when the stack was last cut, and start at `resumed`.
    Word cut_depth;
    ULong resumed;
} CallTimes;

// These two are for the running stack, which has `depth` frames.
void call_times_note(CallTimes *times, Word depth);
// Records the top frame's call, if it is long enough.
void call_times_close(const CallTimes *times, Word depth);

// Records the open calls as if they ended now and began again. Their starts must have been noted.
void call_times_cut(CallTimes *times, const Frame *frames, Word depth);
void call_times_resume(CallTimes *times, TimelineThread *thread);

#endif
