// SPDX-License-Identifier: GPL-2.0-or-later
// The clocks of copies: MMX registers that hold how much has happened since C last ran.
//
// Without a simulator each static event has a word to itself. With one, a word has three events in
// lanes, so that a block adds once and a call copies few words; C then runs often enough for no
// lane to overflow. An event with no lane is counted by C, which first completes the light frames.
//
// Instructions are at the top of the first word, which starts below zero. Once it is no longer
// negative, the budget is spent and the next loop or call turns to C.
#ifndef ARCGRIND_DIRECT_CLOCKS_H
#define ARCGRIND_DIRECT_CLOCKS_H

#include "tool/direct/machine.h"

void clocks_init(void);
UInt clocks_word_count(void);
Bool clocks_have_lanes(void);

// The thread may run so many instructions before it has to yield.
void clocks_start(Long instructions);
Long clocks_instructions_left(void);
// Brings the running stack's clock up to date, and starts the words again.
void clocks_settle(void);
ULong clocks_instructions_run(void);
// What the running stack's clock was when the words were these. Valid until clocks_settle().
void clocks_read(const ULong *words, ULong *clock);
// Adds a sum of differences between words to a cost.
void clocks_unpack(const ULong *words, ULong *cost);
// The same, and subtracts it from `from`, unless that is NULL.
void clocks_move_cost(const ULong *words, ULong *from, ULong *to);

// Adds one of an event, by its index in a cost, to the words. Returns False if it has no lane.
Bool clocks_add_one(ULong *words, UInt index);

// Emitters. None changes the flags.
void clocks_emit_load(void);
void clocks_emit_store(void);
void clocks_emit_advance(const Block *block);
// Adds the words that the register points to, which have no instructions.
void clocks_emit_add(Reg words);
// The event must have a lane.
void clocks_emit_count(Event event);
// Sets the register to 0 just if the budget is spent.
void clocks_emit_budget_left(Reg to);
// Sets the register to the instructions that have run since the first word was this.
void clocks_emit_elapsed(Reg to, Operand first_word);
// The number 1, to add to an MMX register.
Operand clocks_one(void);

#endif
