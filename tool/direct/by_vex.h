// SPDX-License-Identifier: GPL-2.0-or-later
// Has VEX run the instructions that cannot be copied, in the middle of a copy. They get a
// translation of their own, which counts nothing and which the core's table does not know.
#ifndef ARCGRIND_DIRECT_BY_VEX_H
#define ARCGRIND_DIRECT_BY_VEX_H

#include "tool/direct/gates.h"
#include "tool/direct/steps.h"

void by_vex_init(void);
// Emits the way to C for a row of such steps, and returns the last of them. Both of our registers
// must have been reclaimed, and the block been counted unless it ends in a call.
const Step *by_vex_emit(const Portion *portion, const Step *first);
// Tries an EXIT_BY_VEX first, while the frames are still light. Returns where the copy goes on, or
// NULL if by_vex_run() is needed.
Code *by_vex_run_lightly(const Exit *exit);
// Serves an EXIT_BY_VEX, with all of the program's state in `guest`. Returns where the copy goes
// on, or else NULL, with what the scheduler has to do in `*request`.
Code *by_vex_run(Exit *exit, VexGuestAMD64State *guest, UWord *request);
ULong by_vex_instructions_run(void);

#endif
