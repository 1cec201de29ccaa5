// SPDX-License-Identifier: GPL-2.0-or-later
// How --timeline hears from copies of the functions that lock and unlock a mutex. C completes the
// light frames only for a mutex that is new, to name it.
#ifndef ARCGRIND_DIRECT_LOCK_CALLS_H
#define ARCGRIND_DIRECT_LOCK_CALLS_H

#include "tool/direct/steps.h"

void lock_calls_init(void);
// Comes before the block. It changes the flags, which none of these functions is passed.
void lock_calls_emit(const Block *block);
// Comes before the step, for a lock or an unlock that has been inlined.
void lock_calls_emit_inlined(const Portion *portion, const Step *step);

#endif
