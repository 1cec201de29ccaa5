// SPDX-License-Identifier: GPL-2.0-or-later
// Counts the part of a block that ran before a fault, in the running context. Generated code must
// not be running.
#ifndef ARCGRIND_RUNTIME_FAULTED_BLOCKS_H
#define ARCGRIND_RUNTIME_FAULTED_BLOCKS_H

#include "callstack.h"

// Counts the block's instructions before the one at the address.
void faulted_count_until(const Block *block, Addr address);
// The same, for a block that has been counted whole.
void faulted_recount(const Block *block, Addr address);

#endif
