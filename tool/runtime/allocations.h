// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-alloc: counts the requests that reach an allocator, which still serves them itself.
//
// The block at an allocator's entry notes its first arguments when it starts, and has a probe that
// counts when it ends.
#ifndef ARCGRIND_RUNTIME_ALLOCATIONS_H
#define ARCGRIND_RUNTIME_ALLOCATIONS_H

#include "tool/model/blocks.h"

// What generated code reaches.
extern UWord allocation_arguments[ALLOCATOR_ARGUMENTS];

// A helper of generated code.
void allocations_count(const Probe *probe);
// The top frame is about to return. If --bench-exclude has left out the instructions of an
// allocator, this counts the request all the same.
void allocations_count_excluded(void);
// Whether the program has called any allocator.
Bool allocations_were_seen(void);

#endif
