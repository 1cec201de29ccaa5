// SPDX-License-Identifier: GPL-2.0-or-later
// Copies the instructions of one block, and lends them R10 and R11 for as long as they need.
#ifndef ARCGRIND_DIRECT_INSTRUCTIONS_H
#define ARCGRIND_DIRECT_INSTRUCTIONS_H

#include "tool/direct/machine.h"
#include "tool/direct/steps.h"

// The block's cost has just been added to the clocks.
void instructions_begin(const Block *block);
// Its counter has just been incremented.
void instructions_note_counted(void);
Bool instructions_are_counted(void);

// The instruction must not change the flow.
void instructions_copy(const Step *step);
// Loads the target of a computed call or jump into R10 and machine.target, and reclaims both
// registers. `slot` is that of a PLT stub, or 0.
void instructions_load_target(const Step *step, Addr slot);
// What is emitted next may fault, as this instruction would. `borrowed` has been saved, or is
// NO_REG.
void instructions_may_fault(const Step *step, Int borrowed);

// Gives the program those of its registers that it does not have.
void instructions_lend(UInt registers);
// Makes the registers free to be overwritten. R11 then no longer points to the counters.
void instructions_free(UInt registers);
// Frees R10, and points R11 to the counters.
void instructions_reclaim(void);

#endif
