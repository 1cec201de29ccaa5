// SPDX-License-Identifier: GPL-2.0-or-later
// Makes the code that stands for an address of the program's. Each block of a superblock has
//
//     paddq mm0, COST;  its instructions, with inc [r11 + SLOT] among them
//     its probes;  its ending
//
// Unlike a translation, a copy counts first. After a fault, faults.c takes that back.
#ifndef ARCGRIND_DIRECT_COPIES_H
#define ARCGRIND_DIRECT_COPIES_H

#include "tool/direct/links.h"
#include "tool/direct/originals.h"

// Makes the copy of the superblock, unless there is one or a known reason against it. Returns NULL
// if the core has to run it. A stack must be running, and the counters may move.
Code *copies_body(Addr address, LinkKind kind);
// Why the last superblock that was tried has no copy.
Refusal copies_last_refusal(void);
// Makes the entry, unless there is one. The address must be one that can run.
Code *copies_entry(Addr address, LinkKind kind, Function *callee);

// Empties the code cache if it is full, and returns whether it did. No copy may be waiting for C.
Bool copies_make_room(void);
UInt copies_times_emptied(void);

#endif
