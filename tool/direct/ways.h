// SPDX-License-Identifier: GPL-2.0-or-later
// The jumps from one copy to another. One whose target has no copy yet leads to C, which links it.
#ifndef ARCGRIND_DIRECT_WAYS_H
#define ARCGRIND_DIRECT_WAYS_H

#include "tool/direct/links.h"

void ways_emit_jump(Addr target);
void ways_emit_branch(Condition condition, Addr target);
// A jump that may close a loop, and so yields to other threads once the budget is spent.
void ways_emit_loop(Addr target);
// The same where the program's RCX has been saved, which it restores.
void ways_emit_loop_with_rcx(Addr target);

// The copy of the address is emitted next. If the last jump or branch leads there, it falls
// through.
void ways_lead_here(Addr address);
void ways_forget(void);

#endif
