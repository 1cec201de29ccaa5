// SPDX-License-Identifier: GPL-2.0-or-later
// What running code outside the core's table takes, on amd64: VEX's decoder on its own, news of
// discards and breakpoints, and the way back to the scheduler.
#ifndef ARCGRIND_CORE_DISPATCHER_H
#define ARCGRIND_CORE_DISPATCHER_H

#include "global.h"
#include "libvex.h"

// A request to translate the code at the address as the core would, but with no instrumenter, no
// self-check and no chaining. Each exit jumps to `on_exit`, with a VEX_TRC_JMP_ value in RBP.
VexTranslateArgs core_request_for(Addr address, VexGuestExtents *extents, const void *on_exit);

// Frees all IR.
void core_clear_ir(void);

typedef struct {
    UInt length;
    IRJumpKind ending; // Ijk_INVALID if the superblock can go on
    Bool is_verbose;   // a superblock that has such an instruction may be only half as long
} DecodedByVex;

// Appends the instruction's IR, which is not flat. Its last statement sets the program counter.
DecodedByVex core_decode_instruction(IRSB *out, Addr address);
// Prints the instruction's text and returns its length, which is 0 if VEX does not know it.
UInt core_print_instruction(Addr address);

// Adds a translation that never runs, so that the tool hears when code in the range is discarded.
// The range has at most 65,535 bytes, and `key` is no address of the program's.
void core_watch_code(Range range, Addr key);
// Whether the debugger has a breakpoint in the code, or steps through it.
Bool core_debugs(const VexGuestExtents *code);
// Where a translation jumps to return to the scheduler, with a VEX_TRC_JMP_ value in RBP.
Addr core_scheduler_entry(void);

#endif
