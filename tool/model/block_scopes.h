// SPDX-License-Identifier: GPL-2.0-or-later
// The inlined calls that a block's instructions lie in. With stacks, a block's count is split among
// them very often, so that is prepared once.
#ifndef ARCGRIND_MODEL_BLOCK_SCOPES_H
#define ARCGRIND_MODEL_BLOCK_SCOPES_H

#include "tool/model/blocks.h"

// The part of a block that lies in one inlined call, or in those that are inlined in that.
typedef struct ScopePart {
    Scope *scope; // NULL after the last
    UChar instructions;
    Bool starts_instruction : 1; // it is more than the rest of one that began in the block before
    Bool has_entry : 1;          // the instruction that the compiler names as the call's entry
    Bool has_first : 1, has_last : 1;
    UShort own_cost[MAX_STATIC_EVENTS]; // without the inner calls
} ScopePart;

// In order of their first instructions, and from the inside out. This is worked out at the first
// call.
const ScopePart *block_scopes(const Block *block);

#endif
