// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/arcs.h"

static KeyedTable arcs = KEYED_TABLE(ArcKey);
static KeyedTable jumps = KEYED_TABLE(JumpKey);
static Arc *armed;
static const Function watches_nothing;
static UInt active_internal_calls; // they are no recursion, so nothing reads this

Arc *arc_for(ArcKey key)
{
    Arc *arc = keyed_find(&arcs, &key);
    if (!arc) {
        const ContextKey *callee = &key.callee->key;
        arc = keyed_add(&arcs, &key, sizeof *arc + events.count * sizeof(ULong));
        arc->target = DISARMED;
        arc->active = key.is_internal ? &active_internal_calls : &callee->function->symbol->active;
        arc->watcher = &watches_nothing;
        if (options.inline_frames && !key.is_internal) {
            arc->scope = context_scope_of_call(key.caller, key.site, callee->function);
            if (callee->profile && !callee->host_site)
                arc->watcher = callee->function;
        }
    }
    return arc;
}

void arc_add(Arc *arc, ULong calls, const ULong *cost)
{
    arc->calls += calls;
    if (cost)
        cost_add(arc->cost, cost);

    Context *caller = arc->key.caller;
    context_touch(arc->key.callee);
    if (arc->is_used || !caller || !caller->key.profile)
        return;
    context_touch(caller);
    arc->is_used = True;
    arc->next_used = caller->arcs;
    caller->arcs = arc;
}

void arc_retract_call(Arc *arc)
{
    counters_recall(arc->key.callee->key.function);
    arc->target = DISARMED;
    arc->calls -= arc->calls > 0;
}

void arcs_clear(Context *context)
{
    for (; context->arcs; context->arcs = context->arcs->next_used) {
        Arc *arc = context->arcs;
        arc->is_used = False;
        arc->target = DISARMED;
        arc->calls = 0;
        cost_clear(arc->cost);
    }
    for (; context->jumps; context->jumps = context->jumps->next_used)
        context->jumps->count = 0;
}

// From how many open calls on, one more makes no difference to the callee's context.
static UInt last_distinct_depth(const Arc *arc)
{
    const ContextKey *callee = &arc->key.callee->key;
    const FunctionOptions *settings = &callee->function->symbol->options;
    if (arc->key.is_internal)
        return 0;
    UInt depth = callee->profile && !callee->host_site ? settings->recursion_levels - 1 : 0;
    return MAX(depth, settings->triggers ? 1U : 0U);
}

void arc_arm(Arc *arc, Addr target, Addr return_to)
{
    UInt last = last_distinct_depth(arc);
    arc->least_active = MIN(*arc->active - 1, last);
    arc->active_span = arc->least_active == last ? ~last : 0;
    arc->target = target;
    arc->return_to = return_to;
    if (!arc->was_armed) {
        arc->was_armed = True;
        arc->next_armed = armed;
        armed = arc;
    }
}

void arcs_disarm_all(void)
{
    counters_recall(NULL);
    for (; armed; armed = armed->next_armed) {
        armed->target = DISARMED;
        armed->was_armed = False;
    }
}

UInt arcs_count(void)
{
    return keyed_count(&arcs);
}

Jump *jumps_add(JumpKey key, ULong count)
{
    Jump *jump = keyed_find(&jumps, &key);
    if (!jump)
        jump = keyed_add(&jumps, &key, sizeof *jump);
    if (!jump->count) {
        jump->next_used = key.context->jumps;
        key.context->jumps = jump;
    }
    jump->count += count;
    return jump;
}
