// SPDX-License-Identifier: GPL-2.0-or-later
// A superblock of the program's as the emitters see it: its instructions, and its blocks.
#ifndef ARCGRIND_DIRECT_STEPS_H
#define ARCGRIND_DIRECT_STEPS_H

#include "tool/direct/decode.h"
#include "tool/instrument/outline.h"

typedef struct {
    Decoded decoded; // `length` is always VEX's
    Addr address;
    // General registers, a bit for each. Only R10 and R11 are ever among those that it reads.
    UShort reads, writes;
    Bool is_verbose;
} Step;

// A block of the superblock. One that goes on with the last one's instruction has that step too.
typedef struct {
    const Run *run;
    const Block *block;
    const Step *steps, *last;
    Addr side_address, next_address; // 0 if there is none, or if it is not fixed
    Bool is_last;
    Bool is_fetched; // its first line is the one that was fetched last
} Portion;

// It lasts until VEX is used again.
typedef struct {
    Range code;
    Outline outline;
    Portion *portions; // one for each run
    Bool needs_check;
} Original;

static inline Addr step_end(const Step *step)
{
    return step->address + step->decoded.length;
}

static inline Bool portion_continues_instruction(const Portion *portion)
{
    return !portion->block->instructions[0].counts[IR_INDEX];
}

#endif
