// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/fastpath.h"

#include "tool/runtime/allocations.h"
#include "tool/runtime/paths.h"
#include "tool/runtime/recent.h"
#include "tool/runtime/running.h"
#include "tool/runtime/transfer.h"

// Constant in each specialised helper, so that its loops over events unroll, and so that an option
// that is off leaves nothing in it.
typedef struct {
    UInt static_events, events;
    Bool has_inlined_calls, has_paths;
} Variant;

typedef enum { CALL, DIRECT_JUMP, COMPUTED_JUMP, STUB_JUMP } Entry;

void fastpath_fill(Registers *registers)
{
    registers->counters = frame_counting(running.top)->counters.slots;
    for (UInt i = 0; i < events.static_count; i++)
        registers->clock[i] = running.clock[i];
}

void fastpath_drain(const Registers *registers)
{
    for (UInt i = 0; i < events.static_count; i++)
        running.clock[i] = registers->clock[i];
}

ALWAYS_INLINE ULong read_clock(const Registers *registers, UInt index, Variant variant)
{
    return index < variant.static_events ? registers->clock[index] : running.clock[index];
}

ALWAYS_INLINE void count_in_top_frame(Registers *registers, Variant variant)
{
    const Frame *top = running.top;
    registers->counters = (variant.has_paths ? frame_counting(top) : top->context)->counters.slots;
}

// Where a site remembers the arc that it took last. With paths it may count elsewhere.
ALWAYS_INLINE Arc **last_arc(VexGuestArchState *guest, UWord arc_slot, Variant variant)
{
    Counter *counters = variant.has_paths ? running.top->context->counters.slots
                                          : fastpath_registers(guest)->counters;
    return &counters[arc_slot].arc;
}

ALWAYS_INLINE void leave_path(const Registers *registers, const Frame *frame, Variant variant)
{
    ULong elapsed[MAX_EVENTS];
    for (UInt i = 0; i < variant.events; i++)
        elapsed[i] = read_clock(registers, i, variant) - frame->entered[i];
    paths_charge(frame, elapsed);
    paths_close(frame);
}

static NEVER_INLINE void enter_slowly(VexGuestArchState *guest, Addr target, const Block *site,
                                      Entry entry)
{
    fastpath_drain(fastpath_registers(guest));
    TransferKind kind = entry == CALL          ? BY_CALL
                        : entry == DIRECT_JUMP ? BY_DIRECT_JUMP
                                               : BY_COMPUTED_JUMP;
    Arc *arc = transfer_follow(kind, site, target, guest->GUEST_SP);
    if (arc && arc->key.site == site && arc->key.caller->key.function == site->function) {
        arc_arm(arc, target, site->code.end);
        arc->key.caller->counters.slots[site->arc_slot].arc = arc;
        recent_add_arc(arc);
    }
    fastpath_fill(fastpath_registers(guest));
}

static NEVER_INLINE void return_slowly(VexGuestArchState *guest, Addr target, const Block *site)
{
    fastpath_drain(fastpath_registers(guest));
    if (options.follows_heap &&
        allocations_note_return(target, guest->GUEST_SP, guest->GUEST_RESULT)) {
        fastpath_fill(fastpath_registers(guest));
        fastpath_helpers()->leave(guest, target, site);
        return;
    }
    transfer_follow(BY_RETURN, site, target, guest->GUEST_SP);
    fastpath_fill(fastpath_registers(guest));
}

// Takes an arc that is armed for the target, unless the stack needs the slow path.
ALWAYS_INLINE Bool try_enter(VexGuestArchState *guest, Arc *arc, Entry entry, Variant variant)
{
    Registers *registers = fastpath_registers(guest);
    Frame *top = running.top, *frame = frame_offset(top, 1, variant.events);
    Addr sp = guest->GUEST_SP + CALL_PUSH_SIZE;
    if (UNLIKELY(frame > running.limit))
        return False;
    if (entry != CALL &&
        UNLIKELY((entry != DIRECT_JUMP && sp != top->sp) ||
                 (*arc->active && frame_in_chain(top, arc->key.callee->key.function))))
        return False;

    if (entry == STUB_JUMP && UNLIKELY(top->flags & ~FRAME_TAIL))
        return False;
    if (variant.has_inlined_calls && !arc_try_open_inlined_calls(arc))
        return False;

    if (entry == STUB_JUMP) {
        --*top->arc->active;
        if (variant.has_paths)
            leave_path(registers, top, variant);
        frame = top;
    } else {
        frame->sp = entry == CALL ? sp : top->sp;
        frame->return_to = entry == CALL ? arc->return_to : top->return_to;
        frame->flags = entry == CALL ? 0 : FRAME_TAIL;
        if (entry != CALL)
            frame_join_chain(frame, top);
        running.top = frame;
    }
    frame->arc = arc;
    frame->context = arc->key.callee;
    arc_repeat_call(arc);
    ++*arc->active;
#pragma GCC unroll 16
    for (UInt i = 0; i < variant.events; i++)
        frame->entered[i] = read_clock(registers, i, variant);
    if (variant.has_paths)
        paths_open(frame, 1);
    count_in_top_frame(registers, variant);
    return True;
}

ALWAYS_INLINE void enter_by_recent(VexGuestArchState *guest, UWord arc_slot, Addr target,
                                   const Block *site, Entry entry, Variant variant)
{
    Arc *arc = recent_find_arc(running.top->context, site, target, variant.has_inlined_calls);
    if (arc)
        *last_arc(guest, arc_slot, variant) = arc;
    if (!arc || !try_enter(guest, arc, entry, variant))
        enter_slowly(guest, target, site, entry);
}

ALWAYS_INLINE Frame *leave_frame(const Registers *registers, const Frame *frame, Variant variant)
{
    Arc *arc = frame->arc;
#pragma GCC unroll 16
    for (UInt i = 0; i < variant.events; i++)
        arc->cost[i] += read_clock(registers, i, variant) - frame->entered[i];
    --*arc->active;
    if (variant.has_inlined_calls)
        nesting_close(arc->scope);
    if (variant.has_paths)
        leave_path(registers, frame, variant);
    return frame_offset(frame, -1, variant.events);
}

ALWAYS_INLINE void leave(VexGuestArchState *guest, Addr target, const Block *site, Variant variant)
{
    Registers *registers = fastpath_registers(guest);
    Frame *frame = running.top;
    if (LIKELY(frame->return_to == target && frame->sp == guest->GUEST_SP)) {
        while (UNLIKELY(frame->flags == FRAME_TAIL))
            frame = leave_frame(registers, frame, variant);
        if (LIKELY(!frame->flags)) {
            running.top = leave_frame(registers, frame, variant);
            count_in_top_frame(registers, variant);
            return;
        }
        running.top = frame;
    }
    return_slowly(guest, target, site);
}

#define HELPER_PARAMETERS VexGuestArchState *guest, UWord arc_slot, Addr target, const Block *site

#define DEFINE_ENTRY(name, entry, variant)                                                         \
    static NEVER_INLINE void name##_by_recent(HELPER_PARAMETERS)                                   \
    {                                                                                              \
        enter_by_recent(guest, arc_slot, target, site, entry, variant);                            \
    }                                                                                              \
    static void name(HELPER_PARAMETERS)                                                            \
    {                                                                                              \
        Arc *arc = *last_arc(guest, arc_slot, variant);                                            \
        if (UNLIKELY(!arc_is_armed_for(arc, target) || !try_enter(guest, arc, entry, variant)))    \
            name##_by_recent(guest, arc_slot, target, site);                                       \
    }

#define DEFINE_HELPERS(name, variant)                                                              \
    DEFINE_ENTRY(name##_call, CALL, variant)                                                       \
    DEFINE_ENTRY(name##_direct_jump, DIRECT_JUMP, variant)                                         \
    DEFINE_ENTRY(name##_indirect_jump, COMPUTED_JUMP, variant)                                     \
    DEFINE_ENTRY(name##_stub_jump, STUB_JUMP, variant)                                             \
    static void name##_return(VexGuestArchState *guest, Addr target, const Block *site)            \
    {                                                                                              \
        leave(guest, target, site, variant);                                                       \
    }                                                                                              \
    static const TransferHelpers name = {name##_call, name##_direct_jump, name##_indirect_jump,    \
                                         name##_stub_jump, name##_return};

// Defines the helpers for plain calls, for --inline-frames, and for stacks with or without that.
#define DEFINE_VARIANTS(name, static_events, events)                                               \
    DEFINE_HELPERS(name##_flat, ((Variant){static_events, events, False, False}))                  \
    DEFINE_HELPERS(name##_inlining, ((Variant){static_events, events, True, False}))               \
    DEFINE_HELPERS(name##_paths, ((Variant){static_events, events, True, True}))                   \
    static const TransferHelpers *const name[] = {&name##_flat, &name##_inlining, &name##_paths};
#define DEFINE_FOR_GROUPS(name, groups)                                                            \
    DEFINE_VARIANTS(name, STATIC_EVENTS_IN(groups), EVENTS_IN(groups))

// The usual choices of events each have their own.
DEFINE_FOR_GROUPS(plain, GROUP_INSTRUCTIONS)
DEFINE_FOR_GROUPS(with_caches, GROUP_INSTRUCTIONS | GROUP_CACHES)
DEFINE_FOR_GROUPS(with_both_simulators, GROUP_INSTRUCTIONS | GROUP_CACHES | GROUP_BRANCHES)
DEFINE_VARIANTS(general, events.static_count, events.count)

static const TransferHelpers *helpers_for_events(void)
{
    UInt variant = options.has_paths ? 2 : options.inline_frames;
    switch (events.groups) {
    case GROUP_INSTRUCTIONS:
        return plain[variant];
    case GROUP_INSTRUCTIONS | GROUP_CACHES:
        return with_caches[variant];
    case GROUP_INSTRUCTIONS | GROUP_CACHES | GROUP_BRANCHES:
        return with_both_simulators[variant];
    default:
        return general[variant];
    }
}

// The slow path records a call that is long enough.
static void return_with_timeline(VexGuestArchState *guest, Addr target, const Block *site)
{
    ULong entered = frame_head(running.top)->entered[IR_INDEX];
    if (fastpath_registers(guest)->clock[IR_INDEX] - entered >= timeline.threshold)
        return_slowly(guest, target, site);
    else
        helpers_for_events()->leave(guest, target, site);
}

const TransferHelpers *fastpath_helpers(void)
{
    static TransferHelpers chosen;
    if (!chosen.leave) {
        chosen = *helpers_for_events();
        chosen.leave = options.timeline ? return_with_timeline : chosen.leave;
    }
    return &chosen;
}

void fastpath_arrive(VexGuestArchState *guest, const Block *block)
{
    fastpath_drain(fastpath_registers(guest));
    transfer_arrive(block, guest->GUEST_SP);
    fastpath_fill(fastpath_registers(guest));
}

void fastpath_count_jump(const Block *site, Addr target)
{
    recent_count_jump((JumpKey){frame_counting(running.top), site, target});
}
