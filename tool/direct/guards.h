// SPDX-License-Identifier: GPL-2.0-or-later
// What a copy checks before it runs, without changing a flag.
#ifndef ARCGRIND_DIRECT_GUARDS_H
#define ARCGRIND_DIRECT_GUARDS_H

#include "tool/model/blocks.h"

// Turns to C, for a new copy, if the program has changed the code.
void guards_emit_for_code(Range code);
// Visits C if the block's function is not the running one.
void guards_emit_for_function(const Block *block);

#endif
