// SPDX-License-Identifier: GPL-2.0-or-later
// How the process ends. The core does not tell a tool, so this follows the program's system calls:
// a process that ends without having asked to was ended by a signal.
#ifndef ARCGRIND_CONTROL_ENDING_H
#define ARCGRIND_CONTROL_ENDING_H

#include "global.h"

void ending_note_thread(void);
void ending_note_syscall(UInt number, const UWord *arguments);
void ending_enter_child(void);
// "exit STATUS" or "signal"
const HChar *ending_describe(void);

#endif
