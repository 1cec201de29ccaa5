// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/heap_peaks.h"

#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/stacks.h"

// The level is `held` less `room`. Freeing bytes that none of its holders is charged for makes
// room, which the next requests fill before they are charged. So no share is negative, and there is
// no room at a peak.
typedef struct Meter {
    KeyedHeader header;
    const ThreadProfile *profile;
    ULong held, room, peak;
    Holder *listed;  // those that have bytes, now or at the peak
    Holder *changed; // those whose bytes may differ from the peak's
    ListLink among_used;
} Meter;

static KeyedTable meters = KEYED_TABLE(const ThreadProfile *);
static ListLink *used_meters;

static Meter *meter_of(const ThreadProfile *profile)
{
    static Meter *last;
    if (!last || last->profile != profile)
        last = keyed_find(&meters, &profile);
    if (!last)
        last = keyed_add(&meters, &profile, sizeof *last);
    if (!list_is_linked(&last->among_used))
        list_join(&used_meters, &last->among_used);
    return last;
}

static void set_bytes(Holder *holder, ULong bytes)
{
    Meter *meter = holder->meter;
    meter->held += bytes - holder->bytes;
    holder->bytes = bytes;
    if (!holder->has_changed) {
        holder->has_changed = True;
        holder->next_changed = meter->changed;
        meter->changed = holder;
    }
    if (!holder->is_listed) {
        holder->is_listed = True;
        holder->uses++;
        holder->next_listed = meter->listed;
        meter->listed = holder;
    }
}

// Lets go of the holders that have nothing, so that they can be swept.
static void prune(Meter *meter)
{
    meter->changed = NULL;
    for (Holder **link = &meter->listed, *holder; (holder = *link);) {
        holder->has_changed = holder->bytes != holder->bytes_at_peak;
        if (holder->has_changed) {
            holder->next_changed = meter->changed;
            meter->changed = holder;
        }
        if (holder->bytes || holder->bytes_at_peak) {
            link = &holder->next_listed;
        } else {
            *link = holder->next_listed;
            holder->is_listed = False;
            holder->uses--;
        }
    }
}

void heap_peaks_prune(void)
{
    for (ListLink *link = used_meters; link; link = link->next)
        prune(LIST_MEMBER(Meter, among_used, link));
}

void heap_peaks_allocate(Holder *holder, SizeT bytes)
{
    const CallStack *stack = &stacks_running()->calls;
    Meter *meter = meter_of(stack->profile);
    ULong filled = MIN(meter->room, bytes);
    meter->room -= filled;
    if (!stack->is_collecting || filled == bytes)
        return;
    holder->meter = meter;
    set_bytes(holder, holder->bytes + bytes - filled);
    if (meter->held < meter->peak)
        return;
    meter->peak = meter->held;
    for (; meter->changed; meter->changed = meter->changed->next_changed) {
        meter->changed->bytes_at_peak = meter->changed->bytes;
        meter->changed->has_changed = False;
    }
}

// As with requests, --bench-exclude leaves out an allocator's instructions but not what it does.
static Bool counts_frees(const CallStack *stack)
{
    Word depth = stack->excluded_depth;
    return stack->is_collecting ||
           (depth && frame_function(callstack_frame(stack, depth - 1))->symbol->options.allocator);
}

void heap_peaks_free(Holder *holder, SizeT bytes)
{
    const CallStack *stack = &stacks_running()->calls;
    ULong charged = MIN(holder->bytes, bytes);
    if (charged)
        set_bytes(holder, holder->bytes - charged);
    if (charged < bytes && counts_frees(stack))
        meter_of(stack->profile)->room += bytes - charged;
}

static void restart(Meter *meter)
{
    for (Holder *holder = meter->listed; holder; holder = holder->next_listed)
        holder->bytes = 0;
    meter->held = meter->room = 0;
    prune(meter);
}

void heap_peaks_restart(const ThreadProfile *profile)
{
    if (options.collect_heap)
        restart(meter_of(profile));
}

void heap_peaks_restart_all(void)
{
    for (ListLink *link = used_meters; link; link = link->next)
        restart(LIST_MEMBER(Meter, among_used, link));
}

// As if the clock had advanced at the allocator's entry.
static void charge_holder(const Holder *holder)
{
    const Probe *probe = holder->key.probe;
    Context *context = holder->key.call->key.arc->key.callee;
    ULong cost[MAX_EVENTS] = {0};
    cost[events.index[EV_PEAKBYTES]] = holder->bytes_at_peak;
    context_touch(context);
    context_dynamic_counts(context, probe->block)[probe->first_count + ALLOCATION_PEAK] +=
        holder->bytes_at_peak;
    for (const Caller *call = holder->key.call; call; call = call->key.outer)
        if (call->key.arc->key.callee->key.profile)
            arc_add(call->key.arc, 0, cost);
    const Scope *scope = context->key.host_site
                             ? block_last_scope(context->key.host_site)
                             : position_place(probe->block->instructions[0].position)->scope;
    if (holder->key.path)
        call_tree_add(call_tree_inlined(holder->key.path, scope), 0, False, cost);
}

void heap_peaks_charge(const ThreadProfile *only)
{
    for (ListLink *link = used_meters, *next; link; link = next) {
        Meter *meter = LIST_MEMBER(Meter, among_used, link);
        next = link->next;
        if (only && meter->profile != only)
            continue;
        for (Holder *holder = meter->listed; holder; holder = holder->next_listed) {
            if (holder->bytes_at_peak)
                charge_holder(holder);
            holder->bytes_at_peak = 0;
        }
        restart(meter);
        meter->peak = 0;
        list_leave(link);
    }
}
