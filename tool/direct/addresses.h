// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the addresses of the cache simulator's probes among the operands of a block's instructions.
//
// The probes come from VEX's IR, as offsets from a few bases. A copy takes each base from the first
// instruction that uses it, so only those instructions have to access just what they name.
#ifndef ARCGRIND_DIRECT_ADDRESSES_H
#define ARCGRIND_DIRECT_ADDRESSES_H

#include "tool/direct/assembler.h"
#include "tool/direct/steps.h"

// The value of a base is the operand's address, just before the step.
typedef struct {
    const Step *step;
    Operand operand;
    Bool adds_fs;
    Bool lasts;    // the registers still give that address where the checks come,
    Operand later; // and this is how
} BaseSource;

enum { MOST_BASES = 128, MOST_COPIED_PROBES = 256 };

typedef struct {
    UInt count;                     // as a Run's base_count
    BaseSource sources[MOST_BASES]; // from NO_BASE + 1 on, in the order of their steps
} BaseSources;

Bool addresses_are_plain(const Portion *portion);
// They must be plain. The checks come before the step `place`, which may be past the last.
void addresses_find_bases(const Portion *portion, const Step *place, BaseSources *bases);

#endif
