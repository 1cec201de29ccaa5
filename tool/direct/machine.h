// SPDX-License-Identifier: GPL-2.0-or-later
// The state of the processor while copies run.
//
// The program has the real registers, flags, stack, FS base and MXCSR, with two exceptions. R10 and
// R11 are ours, and a block that uses them loads them from `machine` and stores them back. The MMX
// registers are ours too, since VEX keeps the program's in memory and runs what touches them.
// Arithmetic in them changes no flag.
#ifndef ARCGRIND_DIRECT_MACHINE_H
#define ARCGRIND_DIRECT_MACHINE_H

#include "tool/direct/assembler.h"
#include "tool/runtime/fastpath.h"

#define SCRATCH R10
#define COUNTERS R11 // of the running context
#define SHORTCUT R10 // from a site to the entry that it leads to, while R11 is free

enum { TAKEN_REGISTERS = 1 << R10 | 1 << R11 };

// clocks.h has the MMX registers from MM0 up to MMX_NOW.
enum { MOST_CLOCK_WORDS = 4 };
#define MMX_NOW MM5 // the cache simulator's time
#define MMX_SPARE MM6
#define MMX_SCRATCH MM7

typedef struct {
    ULong own[REGISTER_COUNT]; // the program's value of a register that we have taken or borrowed
    UInt flags;                // as LAHF and SETO AL leave them in AX
    Bool condition;            // of a branch, where that is all that is kept of them
    Bool has_upper_halves;     // some YMM register's is not zero
    Bool goes_backward;        // the direction flag
    struct LightFrame *top, *newest; // the latter only with stacks
    Counter *counters; // while R11 holds something else; always, with the cache simulator
    ULong clocks[MOST_CLOCK_WORDS]; // while C runs
    struct Exit *exit;              // through which copies have turned to C
    struct Shortcut *shortcut;      // what R10 held then
    Addr target;                    // of a computed call or jump
    const Code *after_routine;      // since a routine has no stack to return by
    Addr sp_before_load;
    ULong repeats; // RCX before a string instruction that is run in one go
    VexGuestAMD64State *guest;
    Addr host_sp, fs_base;
} Machine;

extern Machine machine;

static inline Operand counter(UInt slot)
{
    return at(COUNTERS, slot * (Word)sizeof(Counter));
}

// Emitters.
static inline void save_register(Reg reg)
{
    store(variable(&machine.own[reg]), reg);
}

static inline void restore_register(Reg reg)
{
    load(reg, variable(&machine.own[reg]));
}

// Points R11 to the counters of another context.
void switch_counters(Operand from);
// This overwrites R10.
void count_without_flags(UInt slot);
// These keep RAX in `spare` meanwhile.
void save_flags(Reg spare);
void restore_flags(Reg spare);

#endif
