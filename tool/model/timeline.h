// SPDX-License-Identifier: GPL-2.0-or-later
// What --timeline records of a process: for each thread, on a clock of its own instructions, its
// long calls and what orders it against others. The command lays that out; docs/format.md says what
// each kind of ordering means. All lists are bounded by --timeline-calls.
#ifndef ARCGRIND_MODEL_TIMELINE_H
#define ARCGRIND_MODEL_TIMELINE_H

#include "common/order_kinds.h"
#include "tool/base/inheritance.h"
#include "tool/symbols/symbols.h"

// What turns.c keeps of a thread.
typedef struct {
    ULong progress; // in instructions, since the threads fell into step
    Bool is_absent; // it is in a system call that may block
    Addr futex;     // that it sleeps on, or has been woken from; or 0
    ULong last_hurried;
    // How often it has been held back since any thread last had a real turn, and which that was.
    ULong times_held_back, last_real_turn;
} Turn;

// It outlives its thread.
typedef struct TimelineThread {
    UInt number; // in its process, from 1 on
    ThreadId tid;
    ULong clock;
    ULong origin; // the clock when the process was forked, which the file counts from
    // While OpenMP's runtime makes it wait, its instructions go here and its clock stands still.
    ULong idle_instructions;
    Bool is_idle;
    Name *name;
    const Symbol *spins_in;            // or NULL; kept by spinning.c
    struct SpinWatch *spin_watch;      // the same
    struct HeldLocks *locks;           // kept by timeline_locks.c
    struct SyncState *sync;            // kept by timeline_sync.c
    struct TimelineThread *last_child; // that it has started
    Turn turn;
    // These are about its system call in progress, and are kept by timeline_process.c.
    Addr futex;    // that it waits for, or 0
    Bool contends; // it waits for a mutex
    ULong pipe;    // that it reads, or 0
    Word sending;  // the index plus 1 of the ordering of its write to a pipe, or 0
} TimelineThread;

// Times in these three are from the thread's origin.
typedef struct {
    ULong time, key;
    ULong stamp; // for a pipe: the system's clock, by which processes are compared
    UInt thread, value;
    OrderKind kind;
} Ordering;

typedef struct {
    ULong start, length;
    const Symbol *symbol;
    UInt thread;
} TimedCall;

typedef struct {
    ULong time;
    const HChar *name;
    UInt thread;
} BlockingCall;

typedef struct {
    ULong threshold; // shorter calls are not recorded; generated code reads it
    TimelineThread *running;
    ULong instructions; // of the process, as far as the threads' clocks have them
    XArray *threads;    // of pointers
    XArray *calls, *orderings, *syscalls;
    ULong lost_orderings, lost_syscalls;
    UInt last_number;
} Timeline;

extern Timeline timeline;

void timeline_init(void);
// `parent` is NULL for the first thread of an image.
TimelineThread *timeline_add_thread(TimelineThread *parent, ThreadId tid);
void timeline_enter_child(TimelineThread *survivor);
void timeline_hand_over(const TimelineThread *thread, Inheritance *inheritance);
// Forgets the calls, orderings and system calls, once they have been written.
void timeline_clear(void);

// Brings the running thread's clock up to date, by all the instructions that the process has run.
void timeline_advance(ULong instructions);

// Each of these ends or happens at the thread's clock.
void timeline_add_call(const TimelineThread *thread, const Symbol *symbol, ULong start);
// Returns NULL if the limit has been reached. The result is valid until the next one is added.
Ordering *timeline_add_ordering(const TimelineThread *thread, OrderKind kind, ULong key,
                                UInt value);
void timeline_add_syscall(const TimelineThread *thread, const HChar *name);

// Whether the process has ever had a second thread.
static inline Bool timeline_has_threads(void)
{
    return timeline.last_number > 1;
}

#endif
