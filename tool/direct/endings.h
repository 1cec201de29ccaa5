// SPDX-License-Identifier: GPL-2.0-or-later
// How the copy of a block ends: in a branch, a jump, a call or a return, or in the next block.
#ifndef ARCGRIND_DIRECT_ENDINGS_H
#define ARCGRIND_DIRECT_ENDINGS_H

#include "tool/direct/gates.h"
#include "tool/direct/steps.h"

// Whether the ending increments the block's counter, or has its shortcut count in place of that.
Bool endings_count_block(const Portion *portion);
// The part of the last instruction that may fault, if the block's probes have to follow that.
// A computed target is loaded here in any case.
void endings_emit_accesses(const Original *original, const Portion *portion);
// Both of our registers must have been reclaimed.
// Only a return can do with flags that have been saved.
void endings_emit(const Original *original, const Portion *portion, FlagsPlace flags);

#endif
