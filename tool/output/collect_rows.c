// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/collect_rows.h"

#include "tool/model/block_index.h"
#include "tool/model/profile_costs.h"
#include "tool/output/inlines.h"

static Spot spot_in(const Function *function, Position position, Addr address)
{
    return spot_at(position, address - function->object->bias);
}

static Spot spot_of_site(const Block *site)
{
    return spot_in(site->function, block_last(site)->position, block_last_address(site));
}

static void add_instruction(void *closure, Position position, Addr address, const ULong *cost)
{
    const Context *context = closure;
    row_table_add_self(context->key.host_site ? spot_of_site(context->key.host_site)
                                              : spot_in(context->key.function, position, address),
                       cost);
}

static Row *add_jump(const Context *context, const Block *site, Spot target, ULong count)
{
    return row_table_add(&(Row){.at = spot_of_site(site),
                                .target = target,
                                .kind = site->flags & BLOCK_HAS_SIDE_EXIT ? ROW_BRANCH : ROW_JUMP,
                                .count = count,
                                .executed = context->counters.slots[site->slot].count});
}

// Callgrind knows no function without a symbol, so to its users such a tail call is a jump.
static Bool is_also_jump(const Arc *arc)
{
    const Function *callee = arc->key.callee->key.function;
    const Block *site = arc->key.site;
    return options.collect_jumps && arc->calls && !callee->has_name && !arc->key.caller->key.host &&
           site->function == arc->key.caller->key.function &&
           site->function->object == callee->object &&
           (site->flags & (BLOCK_TRANSFERS | BLOCK_CALLS)) == BLOCK_TRANSFERS;
}

static void add_calls(const Context *context)
{
    for (const Arc *arc = context->arcs; arc; arc = arc->next_used) {
        if (!arc_is_shown(arc) || (!arc->calls && cost_is_zero(arc->cost)))
            continue;
        const Context *callee = arc->key.callee->shown;
        const Function *function = callee->key.function;
        Row call = {.at = spot_of_site(context_visible_site(context, arc->key.site)),
                    .target = spot_on(NULL, function->first_line,
                                      function->range.start - function->object->bias),
                    .kind = ROW_CALL,
                    .callee = context_name(callee, function->symbol->name, callee->key.level),
                    .callee_object = function->object->path,
                    .count = arc->calls};
        cost_copy(row_table_add(&call)->cost, arc->cost);
        if (is_also_jump(arc))
            add_jump(context, arc->key.site, call.target, arc->calls)->callee = call.callee;
    }
}

static void add_edge(void *context, const Edge *edge)
{
    const Block *to = block_index_find(edge->from->function, edge->target);
    if (to && (edge->is_indirect || edge->target != edge->from->code.end))
        add_jump(context, edge->from,
                 spot_in(to->function, to->instructions[0].position, edge->target), edge->count);
}

const XArray *collect_rows(const Context *context)
{
    row_table_clear();
    for (const Context *part = context; part; part = part->next_skipped) {
        context_visit_costs(part, add_instruction, (void *)part);
        add_calls(part);
    }
    if (options.inline_frames)
        inlines_add_calls(context);
    if (options.collect_jumps)
        block_flow_visit(context, block_index_run_in(context), add_edge, (void *)context);
    return row_table_ordered();
}
