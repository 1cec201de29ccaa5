// SPDX-License-Identifier: GPL-2.0-or-later
// What changes the process as a whole: fork, exec, a new root or seccomp filter, and memory that is
// mapped or unmapped.
#ifndef ARCGRIND_CONTROL_PROCESS_H
#define ARCGRIND_CONTROL_PROCESS_H

#include "global.h"

void process_init(void);
void process_forked_child(ThreadId tid);
// Writes the profile if the system call is an exec that may succeed.
void process_before_syscall(ThreadId tid, UInt number, const UWord *arguments);
// The call may have written to the perf map, or have been an exec that failed.
void process_after_syscall(UInt number);
void process_mapped(Range range);
void process_unmapped(Range range);

#endif
