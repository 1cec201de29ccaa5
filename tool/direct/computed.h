// SPDX-License-Identifier: GPL-2.0-or-later
// Computed calls and jumps, which find their target's code in one table without changing a flag.
//
// The site adds its salt to the low 16 bits of the target, and jumps through that entry. That
// starts a chain of checks, each for one target, which ends in C. Sites share a salt if a target
// means the same to all of them, as it does to all calls, and to the plain jumps of one function.
#ifndef ARCGRIND_DIRECT_COMPUTED_H
#define ARCGRIND_DIRECT_COMPUTED_H

#include "tool/direct/gates.h"

void computed_init(void);
void computed_forget_all(void);
Bool computed_is_full(void);

// These follow instructions_load_target(). With `is_in_r10`, the target is still there.
void computed_emit_lookup(const Block *site, Bool is_in_r10);
void computed_emit_call(void);
// Within `region` it stays in its function.
void computed_emit_jump(const Block *site, Range region);

Bool computed_stays_in_function(const Block *site, Addr target);
// Emits a check for the target, which may move the counters. Unless that stays in its function, the
// code that is emitted next must lead to its entry.
void computed_emit_check(const Block *site, Addr target);
// Serves an EXIT_COUNT_JUMP.
void computed_count_jump(const Exit *exit);

#endif
