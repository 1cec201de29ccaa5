// SPDX-License-Identifier: GPL-2.0-or-later
// Calls, tail calls and returns between copies, as machine code. It repeats what an open shortcut
// says, in a light frame, and leaves all else to C before it has changed anything.
//
// A site only points to its shortcut. The rest is in an entry, which a function has once for each
// way of reaching it. Calls and returns are real ones, so that the processor predicts them; the
// address that they push and pop is swapped for the program's own before any of its code runs.
#ifndef ARCGRIND_DIRECT_FRAMES_H
#define ARCGRIND_DIRECT_FRAMES_H

#include "tool/direct/gates.h"
#include "tool/runtime/classify.h"

void frames_init(void);

// Points R10 to the site's shortcut, which frees R11.
void frames_emit_site(const Block *site);
// What follows the site's call instruction. The code after it runs in the caller's context again.
void frames_emit_landing(const Block *site, Bool are_flags_needed);
// The flags must have been saved, and the program's return address be in R10.
void frames_emit_return(const Block *site, Addr bytes_popped);
// After a load of the stack pointer, with the one before it in `machine`. It changes R10.
void frames_emit_after_load(const Block *site, SpLoad kind);
// The code that is emitted next runs in the callee's context.
void frames_emit_entry(LinkKind kind, Addr target, Function *callee, Bool are_flags_needed);

// For C, at a return that frames_emit_return() has given up.
void frames_undo_return(void);

#endif
