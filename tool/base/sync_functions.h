// SPDX-License-Identifier: GPL-2.0-or-later
// The functions by which --timeline sees threads wait for each other, and what each of them means.
#ifndef ARCGRIND_BASE_SYNC_FUNCTIONS_H
#define ARCGRIND_BASE_SYNC_FUNCTIONS_H

#include "global.h"

typedef enum {
    // These are frequent, so generated code reports their entry, and their calls stay fast.
    SYNC_LOCK,
    SYNC_UNLOCK,
    SYNC_RENEW, // another mutex may have the address from now on
    // It waits for a lock, which orders nothing. It is only looked for on the stack.
    SYNC_CONTEND,
    // C sees each call of the rest, and its return.
    SYNC_TRY_LOCK,
    SYNC_TRY_OMP_LOCK, // returns other than 0 if it succeeds
    SYNC_JOIN,
    SYNC_BARRIER,
    SYNC_WAIT,
    SYNC_SIGNAL,
    SYNC_BROADCAST,
    SYNC_POST,
    SYNC_TAKE,
    SYNC_CREATE,
    SYNC_OMP_PARALLEL,
    SYNC_OMP_BARRIER,
    SYNC_OMP_TASK_WAIT,
    SYNC_OMP_SPAWN,
    // From here on they run code of the program's, whose own waits count.
    SYNC_OMP_BODY,
    SYNC_OMP_TASK,
    SYNC_SCOPE,
    SYNC_SCOPE_SPAWN,
    SYNC_SCOPE_FINISH
} SyncKind;

typedef struct {
    const HChar *pattern;
    SyncKind kind;
    UInt argument; // that names the object or the code, from 1 on; 0 if there is only one object
} SyncFunction;

// The functions that the compiler makes of a parallel region and of a task.
extern const SyncFunction sync_omp_body, sync_omp_task;

static inline Bool sync_needs_call(const SyncFunction *function)
{
    return function && function->kind > SYNC_CONTEND;
}

// Takes a demangled name. Returns NULL if it is none of them.
const SyncFunction *sync_functions_find(const HChar *name);
// The same for an inlined call. Only Rust's mutex is known there, by its one atomic instruction.
const SyncFunction *sync_functions_find_inlined(const HChar *name);

#endif
