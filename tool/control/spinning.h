// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: notices a thread that seems to spin, since what it waits for is then unknown.
//
// A thread gives way to the others when it pauses, yields, starts a thread or wakes one, and often
// it is then about to wait for them. In a whole time slice they could finish, and the wait would
// never be seen. So their slices are cut short until it has gone on.
#ifndef ARCGRIND_CONTROL_SPINNING_H
#define ARCGRIND_CONTROL_SPINNING_H

#include "tool/model/timeline.h"

void spinning_code_starts(ThreadId tid);
void spinning_enter_child(void);

// These are for the running thread, whose clock is up to date.
void spinning_code_stopped(void);
// It is about to start a thread or to wake one.
void spinning_note_giving_way(void);
void spinning_before_syscall(UInt number);

#endif
