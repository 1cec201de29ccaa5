// SPDX-License-Identifier: GPL-2.0-or-later
// Runs the program as copies of its own instructions, on amd64. docs/direct.md explains it.
//
// The core still schedules threads, delivers signals and makes system calls. Wherever it starts the
// program's code, its translation is only a gate into copies.
#ifndef ARCGRIND_DIRECT_DIRECT_H
#define ARCGRIND_DIRECT_DIRECT_H

#include "global.h"
#include "pub_tool_tooliface.h"

// After the options and the events are settled. With -v, it says why if it stays off.
void direct_init(void);
// Called in the new thread, and in the child of a fork.
void direct_begin_thread(ThreadId tid);
void direct_forked_child(ThreadId tid);
void direct_before_syscall(UInt number, const UWord *arguments);

// The core is about to translate the code at the address. Returns whether that has a copy.
Bool direct_takes_over(ThreadId tid, Addr address);
// The IR of the gate, if direct_takes_over() has just said so for the address; otherwise NULL.
IRSB *direct_gate_for(const IRSB *in, Addr address);
// Where the translation that is being made has to count its instructions for --stats=yes, or NULL.
ULong *direct_tally(void);
// The core has dropped the translation that has this address.
void direct_discard(Addr address);
void direct_print_statistics(void);

#endif
