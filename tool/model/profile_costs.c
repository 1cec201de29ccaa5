// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/profile_costs.h"

#include "tool/model/block_index.h"

static void clear_context(Context *context)
{
    counters_clear(&context->counters);
    arcs_clear(context);
}

static void move_count(ULong *count, ULong *sum)
{
    *sum += *count;
    *count = 0;
}

void context_move_counts(Context *context, const Block *const *blocks_run, Context *sum)
{
    context_touch(sum);
    for (const Block *const *next = blocks_run; *next; next++) {
        const Block *block = *next;
        Counter *slots = context->counters.slots;
        for (UInt slot = block->slot; slot < block->arc_slot; slot++)
            move_count(&slots[slot].count, &sum->counters.slots[slot].count);
        ULong *counts = block->probe_count ? slots[block->dynamic_slot].dynamic_counts : NULL;
        for (UInt i = 0; counts && i < block->dynamic_size; i++)
            move_count(&counts[i], &context_dynamic_counts(sum, block)[i]);
    }
    for (Jump *jump; (jump = context->jumps); context->jumps = jump->next_used) {
        jumps_add((JumpKey){sum, jump->key.site, jump->key.target}, jump->count);
        jump->count = 0;
    }
}

static void fold_context(Context *context)
{
    context_move_counts(context, block_index_run_in(context), context->shown);
    for (const Arc *arc = context->arcs; arc; arc = arc->next_used)
        if (arc_is_shown(arc))
            arc_add(arc_for((ArcKey){context->shown, arc->key.site, arc->key.callee->shown, False}),
                    arc->calls, arc->cost);
    clear_context(context);
}

// Touching puts a context at the head of the list, so these loops do not meet it.
void thread_profile_fold(ThreadProfile *profile)
{
    for (Context *context = profile->used; context; context = context->next_used)
        if (context->shown != context)
            fold_context(context);
    for (Context *context = profile->used; context; context = context->next_used)
        if (context->key.host)
            context_touch(context->key.host);
    for (Context *context = profile->used; context; context = context->next_used)
        context->next_skipped = NULL;
    for (Context *context = profile->used; context; context = context->next_used) {
        Context *host = context->key.host;
        if (host) {
            context->next_skipped = host->next_skipped;
            host->next_skipped = context;
        }
    }
}

void context_visit_costs(const Context *context, InstructionVisitor *visit, void *closure)
{
    for (const Block *const *next = block_index_run_in(context); *next; next++) {
        const Block *block = *next;
        ULong count = context->counters.slots[block->slot].count;
        const ULong *counts = context_dynamic_counts_if_any(context, block);
        const Probe *probe = block->probes, *probes_end = probe + block->probe_count;
        Addr address = block->code.start;
        for (UInt i = 0; i < block->instruction_count; i++) {
            const Instruction *instruction = &block->instructions[i];
            ULong cost[MAX_EVENTS];
            cost_clear(cost);
            instruction_add_cost(instruction, count, cost);
            for (; counts && probe < probes_end && probe->instruction == i; probe++)
                cost_add_set(cost, probe->events, counts + probe->first_count);
            if (!cost_is_zero(cost))
                visit(closure, instruction->position, address, cost);
            address += instruction->length;
        }
    }
}

void context_add_total(const Context *context, const Block *const *blocks_run, ULong *cost)
{
    for (const Block *const *next = blocks_run; *next; next++) {
        const Block *block = *next;
        const ULong *counts = context_dynamic_counts_if_any(context, block);
        block_add_cost(block, context->counters.slots[block->slot].count, cost);
        for (UInt i = 0; counts && i < block->probe_count; i++)
            cost_add_set(cost, block->probes[i].events, counts + block->probes[i].first_count);
    }
}

void thread_profile_add_total(const ThreadProfile *profile, ULong *cost)
{
    for (const Context *context = profile->used; context; context = context->next_used)
        context_add_total(context, block_index_run_in(context), cost);
}

ULong thread_profile_calls(const ThreadProfile *profile)
{
    ULong calls = 0;
    for (const Context *context = profile->used; context; context = context->next_used)
        for (const Arc *arc = context->arcs; arc; arc = arc->next_used)
            calls += arc_is_shown(arc) ? arc->calls : 0;
    return calls;
}

void thread_profile_clear(ThreadProfile *profile)
{
    for (; profile->used; profile->used = profile->used->next_used) {
        clear_context(profile->used);
        profile->used->is_used = False;
    }
    costs_free_all(&profile->dynamic_counts);
    if (profile->paths)
        call_tree_clear(profile->paths);
}
