// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: what the system calls of a process say about its order, and its forks and ends.
// Nothing here may be called without the option.
#ifndef ARCGRIND_CONTROL_TIMELINE_PROCESS_H
#define ARCGRIND_CONTROL_TIMELINE_PROCESS_H

#include "tool/base/inheritance.h"

void timeline_code_stopped(ThreadId tid);
void timeline_before_syscall(ThreadId tid, UInt number, const UWord *arguments);
void timeline_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result);

// In the parent, whose lineage does not count the child yet; and in the child.
void timeline_note_fork(ThreadId tid, Lineage lineage);
void timeline_forked_child(ThreadId tid);
// Ends the open calls of all threads, and what they hold, before the timeline is written.
void timeline_end_image(void);

#endif
