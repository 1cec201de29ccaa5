// SPDX-License-Identifier: GPL-2.0-or-later
// What a benchmark runs and does not count. Its instructions are recorded as one number.
//
// - The calls that --bench-exclude names. A thread that such a call starts is left out until the
//   call returns, and counts from then on, since it may be a pool for the real work.
// - What runs while the timer of a harness is stopped; see harness.h. When all timers of a
// benchmark
//   are, its other threads are left out too.
// - A process that is started during either.
#ifndef ARCGRIND_CONTROL_EXCLUSIONS_H
#define ARCGRIND_CONTROL_EXCLUSIONS_H

#include "global.h"

void exclusions_init(void);
// Each comes after its counterpart in threads.h.
void exclusions_start_thread(ThreadId parent, ThreadId child);
void exclusions_enter_child(ThreadId tid);
Bool exclusions_cover(ThreadId tid);

#endif
