// SPDX-License-Identifier: GPL-2.0-or-later
// --fixed-clock: the time that the program sees, in nanoseconds. It passes by one for each
// instruction of any thread and for each reading, and leaps to the end of a wait that has timed
// out.
#ifndef ARCGRIND_RUNTIME_FIXED_CLOCK_H
#define ARCGRIND_RUNTIME_FIXED_CLOCK_H

#include "tool/base/inheritance.h"

#define NANOSECONDS 1000000000LL

// Turns the option off or refuses it, where it is not implemented.
void fixed_clock_init(void);
void fixed_clock_start_thread(ThreadId tid);
// The thread has run since the last call, and its code has stopped.
void fixed_clock_charge(ThreadId tid);
// The same in the middle of its code, where `clock` is what callstack_instructions() would give.
void fixed_clock_charge_until(ThreadId tid, ULong clock);
void fixed_clock_enter_child(ThreadId tid);
void fixed_clock_hand_over(Inheritance *inheritance);

// No two readings are equal, so a program that waits for the time to change goes on.
void fixed_clock_tick(ThreadId tid);
// The time since the run began, and how much of it the process or a thread was busy.
Long fixed_clock_elapsed(void);
Long fixed_clock_busy(void);
Long fixed_clock_busy_in(ThreadId tid);
// It never goes back.
void fixed_clock_advance_to(Long time);

#endif
