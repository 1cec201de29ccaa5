// SPDX-License-Identifier: GPL-2.0-or-later
// How control has flowed between the blocks of one context. The counts are right with
// --collect-jumps, and with --inline-frames for the edges that leave inlined code.
#ifndef ARCGRIND_OUTPUT_BLOCK_FLOW_H
#define ARCGRIND_OUTPUT_BLOCK_FLOW_H

#include "tool/model/arcs.h"

typedef struct {
    const Block *from;
    Addr target;
    ULong count;
    Bool is_indirect;
} Edge;

// A call counts as an edge to the instruction after it. An edge that is never taken is visited
// only if it is a branch.
typedef void EdgeVisitor(void *closure, const Edge *edge);
void block_flow_visit(const Context *context, const Block *const *blocks_run, EdgeVisitor *visit,
                      void *closure);

#endif
