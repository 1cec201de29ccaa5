// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps vgdb from interrupting copies.
//
// If the core is slow to answer, vgdb stops the running thread and has it make a call, on whatever
// stack it is using. In a copy that is the program's. So while copies run, the page that the two
// share says that the core has seen every command, and the core is made to look when they stop.
#ifndef ARCGRIND_CORE_DEBUGGER_H
#define ARCGRIND_CORE_DEBUGGER_H

#include "global.h"

void core_hold_debugger_off(void);
// With `has_time`, it looks for the page if that is not known yet.
void core_let_debugger_in(Bool has_time);
// A forked child gets a page of its own.
void core_forget_debugger(void);

#endif
