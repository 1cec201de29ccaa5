// SPDX-License-Identifier: GPL-2.0-or-later
// The branch predictors that Cachegrind's manual describes. They start zeroed, and take a
// branch's address without the low bits that instruction alignment keeps at zero.
#ifndef ARCGRIND_SIM_BRANCH_H
#define ARCGRIND_SIM_BRANCH_H

#include "global.h"

// These sizes are Cachegrind's and
// Callgrind's. They decide which branches share an entry, so with any others Bcm and Bim would not
// be the numbers that those tools give.
enum { HISTORY_BITS = 7, BRANCH_ADDRESS_BITS = 7, INDIRECT_TARGETS = 512 };

// The values of a two-bit counter that saturates.
enum { SURELY_NOT_TAKEN = 0, SURELY_TAKEN = 3 };

typedef struct {
    // Whether the last conditional branches were taken, newest in bit 1. Bit 0 is always clear.
    UChar history;
    UChar counters[1 << (HISTORY_BITS + BRANCH_ADDRESS_BITS)];
    Addr targets[INDIRECT_TARGETS];
} BranchPredictor;

_Static_assert(HISTORY_BITS == 7, "the oldest branch drops out of the byte by itself");

// Those of the branch, which the history indexes.
static inline UChar *branch_counters(BranchPredictor *predictor, UWord branch)
{
    UWord low = branch % (1 << BRANCH_ADDRESS_BITS);
    return &predictor->counters[low / 2 << (HISTORY_BITS + 1) | low % 2];
}

static inline Addr *branch_last_target(BranchPredictor *predictor, UWord branch)
{
    return &predictor->targets[branch % INDIRECT_TARGETS];
}

// Returns 1 for a misprediction.
static inline UWord branch_conditional(BranchPredictor *predictor, UWord branch, UWord taken)
{
    static const UChar next_count[4][2] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}};
    UChar *counter = &branch_counters(predictor, branch)[predictor->history];
    UWord count = *counter;
    *counter = next_count[count][taken];
    predictor->history = (predictor->history | taken) << 1;
    return (count >> 1) ^ taken;
}

// Predicts the target that the branch had last. Returns 1 for a misprediction.
static inline UWord branch_indirect(BranchPredictor *predictor, UWord branch, Addr target)
{
    Addr *last = branch_last_target(predictor, branch);
    UWord is_miss = *last != target;
    *last = target;
    return is_miss;
}

#endif
