// SPDX-License-Identifier: GPL-2.0-or-later
// --bench: collects as --collect-inside does, into one labelled profile for each function.
//
// The outermost call moves its thread to that profile. The threads and processes that it starts
// inherit the profile, and keep it for as long as they run.
#ifndef ARCGRIND_CONTROL_BENCHMARKS_H
#define ARCGRIND_CONTROL_BENCHMARKS_H

#include "global.h"

// After threads_init().
void benchmarks_init(void);
// The calls that are open in the parent are not the child's to count or to end.
void benchmarks_enter_child(void);

#endif
