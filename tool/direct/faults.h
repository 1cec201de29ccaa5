// SPDX-License-Identifier: GPL-2.0-or-later
// Faults in copies. If the program's stack has only to grow, it does. Otherwise the copy is left at
// the faulting instruction, and the core's handler gets the signal as if a translation had faulted.
#ifndef ARCGRIND_DIRECT_FAULTS_H
#define ARCGRIND_DIRECT_FAULTS_H

#include "tool/direct/code_cache.h"
#include "tool/model/blocks.h"

// Puts our handler in front of the core's, if it is not there. Returns False if the system refuses.
Bool faults_catch(void);
// The core is about to change this signal's action, and expects to find its own handler.
void faults_make_way(UWord signal);
// Gives the calling thread a stack for the handler. Returns False if the system refuses.
Bool faults_prepare_thread(void);

typedef struct {
    Bool has_r10 : 1, has_r11 : 1; // the program has them
    Bool is_counted : 1;           // the clocks have the whole block in any case
    Bool is_in_bulk : 1;           // nothing is counted yet: see strings.h
    Char borrowed;                 // a register whose value is in `machine`, or NO_REG
} FaultState;

// What is emitted next may fault, as the block's instruction at this address.
void faults_note(const Block *block, Addr address, FaultState state);
void faults_forget_all(void);

// While this is set, a fault outside copies is kept for faults_deliver(), and goes on there.
extern const Code *faults_escape;

// At an EXIT_FAULT: leaves registers and counts as they were before the faulting instruction.
void faults_recover(void);
// Once copies have been left. It returns only if the core has done away with the cause.
void faults_deliver(void);

#endif
