// SPDX-License-Identifier: GPL-2.0-or-later
// The jumps from one copy to another. One whose target has no copy yet leads to C, which links it.
#ifndef ARCGRIND_DIRECT_WAYS_H
#define ARCGRIND_DIRECT_WAYS_H

#include "tool/direct/links.h"

typedef struct {
    Addr target;
    LinkKind kind; // of a body
} Way;

static inline Way way_to(Addr target)
{
    return (Way){target, BODY};
}

void ways_emit_jump(Way way);
void ways_emit_branch(Condition condition, Way way);
// A jump that may close a loop, and so yields to other threads once the budget is spent.
void ways_emit_loop(Way way);
// The same where the program's RCX has been saved, which it restores. The way to yield comes
// shortly before it, so that the target's copy can follow without a jump.
const Code *ways_emit_yield_with_rcx(Addr target);
void ways_emit_loop_with_rcx(Addr target, const Code *yield);

// This body is emitted next. If the last jump or branch leads there, it falls through.
void ways_lead_here(Way body);
void ways_forget(void);

#endif
