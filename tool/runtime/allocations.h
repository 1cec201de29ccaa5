// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-alloc: counts the requests that reach an allocator, which still serves them itself.
//
// The block at an allocator's entry notes its first arguments when it starts, and has a probe that
// counts when it ends. If blocks are followed, so has the entry of a function that frees them.
#ifndef ARCGRIND_RUNTIME_ALLOCATIONS_H
#define ARCGRIND_RUNTIME_ALLOCATIONS_H

#include "callstack.h"

// What generated code reaches.
extern UWord allocation_arguments[ALLOCATOR_ARGUMENTS];

// A helper of generated code.
void allocations_count(const Probe *probe);
// Its first step, which calls the core only for an allocator with a string or a result in memory.
// Of a call that only frees, the request has no more than the old block.
typedef enum { NESTED_CALL, FREEING_CALL, REQUESTING_CALL } AllocatorCall;
AllocatorCall allocations_read_request(const Probe *probe, HeapRequest *request);
// The top frame is about to return. If --bench-exclude has left out the instructions of an
// allocator, this counts the request all the same.
void allocations_count_excluded(void);
// As heap_take_result(), but an allocator that is left out has its request counted first.
Bool allocations_note_return(Addr target, Addr sp, UWord result);
// Whether the program has called any allocator.
Bool allocations_were_seen(void);

#endif
