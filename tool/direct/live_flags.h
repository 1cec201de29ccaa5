// SPDX-License-Identifier: GPL-2.0-or-later
// Proves from the program's own instructions where nothing will read the flags.
#ifndef ARCGRIND_DIRECT_LIVE_FLAGS_H
#define ARCGRIND_DIRECT_LIVE_FLAGS_H

#include "global.h"

// A fault's handler sees the flags, even where the program itself would never have read them.
typedef enum { BY_PROGRAM, BY_PROGRAM_OR_HANDLER } FlagsReader;

// The code that is being emitted stands for this address, and is retired if the proof's code goes.
void live_flags_set_owner(Addr address);
// Returns False only if all flags are replaced, from the address on, before any is read.
Bool flags_are_live(Addr address, FlagsReader reader);

#endif
