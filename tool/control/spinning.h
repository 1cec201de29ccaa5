// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: notices a thread that seems to spin, since what it waits for is then unknown.
#ifndef ARCGRIND_CONTROL_SPINNING_H
#define ARCGRIND_CONTROL_SPINNING_H

#include "tool/model/timeline.h"

// These are for the running thread, whose clock is up to date.
void spinning_code_stopped(void);
// It is about to start a thread or to wake one.
void spinning_note_giving_way(void);
void spinning_before_syscall(UInt number);

#endif
