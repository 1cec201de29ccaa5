// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/block_flow.h"

typedef struct {
    EdgeVisitor *visit;
    void *closure;
} Walk;

static void visit_edge(const Walk *walk, const Block *from, Addr target, ULong count,
                       Bool is_indirect)
{
    if (!target || (!count && !(from->flags & BLOCK_HAS_SIDE_EXIT)))
        return;
    walk->visit(walk->closure, &(Edge){from, target, count, is_indirect});
}

void block_flow_visit(const Context *context, const Block *const *blocks_run, EdgeVisitor *visit,
                      void *closure)
{
    Walk walk = {visit, closure};
    for (const Block *const *next = blocks_run; *next; next++) {
        const Block *block = *next;
        ULong count = context->counters.slots[block->slot].count, passes = count;
        if (!count)
            continue;
        if (block->flags & BLOCK_COUNTS_PASSES)
            passes = MIN(context->counters.slots[block->slot + 1].count, count);
        visit_edge(&walk, block, block->side_target, count - passes, False);
        visit_edge(&walk, block, block->flags & BLOCK_CALLS ? block->code.end : block->next_target,
                   passes, False);
    }
    for (const Jump *jump = context->jumps; jump; jump = jump->next_used)
        visit_edge(&walk, jump->key.site, jump->key.target, jump->count, True);
}
