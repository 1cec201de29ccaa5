// SPDX-License-Identifier: GPL-2.0-or-later
// The allocations, frees and data misses that copies have made, in order, until C takes them in.
//
// Each has to look up a block, which is seldom in the host's cache. In a batch those waits overlap,
// and the program's vector registers are saved only once. The log is empty whenever copies have
// been left, so all its entries have one stack, one profile and the same mappings.
#ifndef ARCGRIND_DIRECT_HEAP_LOG_H
#define ARCGRIND_DIRECT_HEAP_LOG_H

#include "tool/direct/gates.h"
#include "tool/direct/shortcuts.h"
#include "tool/runtime/holders.h"

enum { HEAP_LOG_SIZE = 128 };

// A kind below these is a miss, by the levels that it has missed.
enum { LOGGED_ALLOCATION = 8, LOGGED_FREE };

typedef struct {
    UWord kind;
    Addr address;
    union {
        const Probe *probe;
        Holder *holder;
    };
    union {
        const Shortcut *shortcut; // of the top light frame, or NULL if there is none
        SizeT bytes;
    };
} HeapLogEntry;

typedef struct {
    UWord count;
    Addr last_freed; // to free this address again would do nothing
    HeapLogEntry entries[HEAP_LOG_SIZE];
} HeapLog;

extern HeapLog heap_log;

// Takes the entries in. It has the signature that gates_call_keeping_vectors() needs.
UWord heap_log_replay(UWord unused);

// For code that leaves the vector registers alone.
ALWAYS_INLINE void heap_log_add(HeapLogEntry entry)
{
    HeapLogEntry *next = &heap_log.entries[heap_log.count];
    // A copy of the whole struct would go through the stack.
    next->kind = entry.kind;
    next->address = entry.address;
    next->probe = entry.probe;
    next->bytes = entry.bytes;
    if (UNLIKELY(++heap_log.count == HEAP_LOG_SIZE))
        gates_call_keeping_vectors(0, heap_log_replay);
}

#endif
