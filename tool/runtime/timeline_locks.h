// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: how often each mutex is taken, and how many instructions its holders run.
//
// A mutex is held from the entry of the function that locks it to the entry of the one that unlocks
// it, on the holder's own clock. Everything here acts for the running thread, at its clock.
#ifndef ARCGRIND_RUNTIME_TIMELINE_LOCKS_H
#define ARCGRIND_RUNTIME_TIMELINE_LOCKS_H

#include "tool/model/blocks.h"
#include "tool/model/timeline.h"

enum { CONDITIONS_PER_LOCK = 4 };
// Stands for the address of the one mutex of OpenMP's critical sections without a name.
enum { UNNAMED_MUTEX = 1 };

// An instruction that takes a mutex, or that calls a function to do so.
typedef struct {
    const Function *function; // NULL if it is not known
    Position position;
} LockSite;

typedef struct {
    KeyedHeader header;
    Addr address;
    ULong held, acquisitions;
    UInt holders;
    Bool is_gone;                                      // its address no longer leads to it
    Name *variable;                                    // or NULL
    LockSite site;                                     // where the program first took it
    struct Condition *conditions[CONDITIONS_PER_LOCK]; // that have been used with it
} Lock;

// Set when a mutex is new. Generated code then calls timeline_locks_name(), with a complete stack.
extern Bool timeline_lock_is_new;

// Whether generated code has to call timeline_locks_enter() before the block.
static inline Bool timeline_locks_watch(const Block *block)
{
    const SyncFunction *sync = block->function->symbol->options.sync;
    return sync && sync->kind <= SYNC_RENEW && block->code.start == block->function->range.start &&
           block->instructions[0].counts[IR_INDEX];
}

// Whether the block's instruction at this address is an inlined SYNC_LOCK or SYNC_UNLOCK. Generated
// code then calls timeline_locks_enter() before it, with the clock at the block's end.
Bool timeline_locks_are_inlined(const Block *block, UInt instruction, Addr address, SyncKind *kind);

// `clock` is that of the running stack.
void timeline_locks_enter(SyncKind kind, Addr mutex, ULong clock);
// `inlined` is that instruction, or NULL at the entry of a function.
void timeline_locks_name(const Instruction *inlined);

// These two need a complete stack.
void timeline_locks_take(Addr mutex);
void timeline_locks_release(Addr mutex);

// The thread has spun or blocked for the mutex that it asked for last. So it does not hold that
// yet, and will also see the signals that have been sent meanwhile.
void timeline_locks_note_contention(void);

// A thread that finds a condition fulfilled does not wait, although it depends on the signal. So
// once a condition goes with a mutex, to take that is recorded as a check of the condition.
void timeline_locks_note_wait(Addr condition, Addr mutex);
void timeline_locks_note_signal(Addr condition);

// Counts what the thread holds up to now.
void timeline_locks_settle(const TimelineThread *thread);
// An array of Lock *, with those held longest first. It is NULL if there are none.
XArray *timeline_locks_ranked(void);
void timeline_locks_clear(void);
// Whether it is a function of a library that only passes a lock on.
Bool timeline_locks_is_wrapper(const Symbol *symbol);

#endif
