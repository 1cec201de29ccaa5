// SPDX-License-Identifier: GPL-2.0-or-later
// Threads and signal handlers: which stack runs, and the hand-over to generated code.
// The core reuses a ThreadId, but every thread gets fresh state and the next number.
#ifndef ARCGRIND_RUNTIME_THREADS_H
#define ARCGRIND_RUNTIME_THREADS_H

#include "tool/runtime/stacks.h"

void threads_init(void);
void threads_create(ThreadId parent, ThreadId child);
void threads_begin(ThreadId tid);
void threads_end(ThreadId tid);
void threads_end_all(void);
// In a forked child, only this thread goes on, as thread 1.
void threads_keep_only(ThreadId survivor);

// While threads are not instrumented, their stacks are suspended and stale.
Bool threads_are_instrumented(void);
void threads_set_instrumented(Bool is_on);

// Makes the thread's stack, if it has one, the running one.
void threads_select(ThreadId tid);
// The same, but gives it a stack that is right for the instruction that it runs next.
void threads_prepare(ThreadId tid);

void threads_start_code(ThreadId tid);
void threads_stop_code(ThreadId tid);
// The debugger can stop a thread in the middle of generated code. Whatever reads or changes
// stacks or counters at such a time goes between these. The first returns whether it is so.
Bool threads_pause_code(void);
void threads_continue_code(void);

void threads_deliver_signal(ThreadId tid);
void threads_return_from_signal(ThreadId tid);

// For --bench. The first thread is to start in this profile.
void threads_start_in(ThreadProfile *profile);
// The running thread is about to make a benchmark's outermost call, or has returned from it.
void threads_begin_benchmark(ThreadProfile *profile);
void threads_end_benchmark(void);
// Makes every thread that is in no such call collect in the profile, or stop that if it is NULL.
void threads_collect_all_in(ThreadProfile *profile);

void threads_toggle_collection(ThreadId tid);
Bool threads_exists(ThreadId tid);
Bool threads_is_inside(ThreadId tid);
UInt threads_number(ThreadId tid);
ThreadProfile *threads_profile(ThreadId tid);
ThreadSettings *threads_settings(ThreadId tid);
ThreadSettings *threads_selected_settings(void);
const CallStack *threads_stack(ThreadId tid); // or NULL
// The system call that the last block to run ended in, with --collect-systime; or NULL.
const Probe *threads_last_syscall(void);
// Gives the profiles of live threads the names that those have now. `only` may be NULL.
void threads_update_names(const ThreadProfile *only);

#endif
