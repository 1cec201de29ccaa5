// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-alloc: counts the requests that reach an allocator, which still serves them itself.
//
// The block at an allocator's entry notes two of its arguments when it starts, and has a probe that
// counts when it ends.
#ifndef ARCGRIND_RUNTIME_ALLOCATIONS_H
#define ARCGRIND_RUNTIME_ALLOCATIONS_H

#include "tool/model/blocks.h"

// What generated code reaches.
typedef struct {
    UWord first, size; // the first argument, and the one that the Allocator names
} AllocationRequest;

extern AllocationRequest allocation_request;

// A helper of generated code.
void allocations_count(const Probe *probe);
// Warns if the counts are 0 only for lack of symbols.
void allocations_finish(void);

#endif
