// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/holders.h"

#include "tool/runtime/stacks.h"

enum { RECENT_RECORDS = 1 << 12, LEAST_SWEPT = 1 << 15 };

// A frame of the last request. One with the same arc and clock is that very call, so it has the
// same callers, and only the frames above it need a look.
typedef struct {
    ULong entered;
    Caller *call;
} KnownFrame;

static KeyedTable callers = KEYED_TABLE(struct CallerKey), holders = KEYED_TABLE(struct HolderKey);
static UInt record_count, sweep_at = LEAST_SWEPT;
// The tables take three times as long as these.
static Caller *recent_callers[RECENT_RECORDS];
static Holder *recent_holders[RECENT_RECORDS];
static struct {
    const CallStack *stack;
    ULong clock_start; // it changes whenever the clock is set back
    KnownFrame *frames;
    Word depth, capacity;
} known;

static Bool has_arc(const Caller *call, const Arc *arc)
{
    while (call && call->key.arc != arc)
        call = call->key.outer;
    return call != NULL;
}

static Caller *body_of(Caller *call)
{
    const Context *callee = call->key.arc->key.callee;
    for (const Caller *last = call; last->is_repeat; last = last->key.outer)
        if (last->key.outer->key.arc->key.callee == callee)
            return last->key.outer;
    return call;
}

Caller *holders_call_from(const Caller *last, Arc *arc)
{
    Caller *outer = last ? last->body : NULL;
    Caller **recent = &recent_callers[hash_mix((UWord)outer >> 3, (UWord)arc) % RECENT_RECORDS];
    if (*recent && (*recent)->key.outer == outer && (*recent)->key.arc == arc)
        return *recent;
    struct CallerKey key = {outer, arc};
    Caller *call = keyed_find(&callers, &key);
    if (!call) {
        call = keyed_add(&callers, &key, sizeof *call);
        call->is_repeat = *arc->active > 1 && has_arc(outer, arc);
        call->body = body_of(call);
        record_count++;
    }
    return *recent = call;
}

Caller *holders_call_of(const Frame *frame)
{
    const CallStack *stack = &stacks_running()->calls;
    Word depth = callstack_depth_of(stack, frame);
    if (stack != known.stack || callstack_instructions_before() != known.clock_start)
        known.depth = 0;
    if (depth > known.capacity) {
        known.capacity = 2 * depth;
        known.frames =
            VG_(realloc)("arcgrind.holders", known.frames, known.capacity * sizeof(KnownFrame));
    }
    Word kept = MIN(depth, known.depth);
    for (; kept > 0; kept--) {
        const Frame *old = callstack_frame(stack, kept - 1);
        if (known.frames[kept - 1].entered == old->entered[IR_INDEX] &&
            known.frames[kept - 1].call->key.arc == old->arc)
            break;
    }
    for (Word i = kept; i < depth; i++) {
        const Frame *added = callstack_frame(stack, i);
        known.frames[i] =
            (KnownFrame){added->entered[IR_INDEX],
                         holders_call_from(i ? known.frames[i - 1].call : NULL, added->arc)};
    }
    known.stack = stack;
    known.clock_start = callstack_instructions_before();
    known.depth = depth;
    return known.frames[depth - 1].call;
}

static Bool is_unused_holder(void *record)
{
    const Holder *holder = record;
    for (Caller *call = holder->key.call; holder->uses && call && !call->is_needed;
         call = call->key.outer)
        call->is_needed = True;
    return !holder->uses;
}

static Bool is_unused_caller(void *record)
{
    Caller *call = record;
    Bool is_needed = call->is_needed;
    call->is_needed = False;
    return !is_needed;
}

Bool holders_need_sweep(void)
{
    return record_count >= sweep_at;
}

void holders_sweep(void)
{
    keyed_sweep(&holders, is_unused_holder);
    keyed_sweep(&callers, is_unused_caller);
    VG_(memset)(recent_callers, 0, sizeof recent_callers);
    VG_(memset)(recent_holders, 0, sizeof recent_holders);
    known.depth = 0;
    record_count = keyed_count(&callers) + keyed_count(&holders);
    sweep_at = MAX(2 * record_count, LEAST_SWEPT);
}

Holder *holders_for(Caller *call, const Probe *probe, PathNode *path)
{
    struct HolderKey key = {call, probe, path};
    Holder **recent =
        &recent_holders[hash_mix((UWord)key.path >> 3, (UWord)key.call) % RECENT_RECORDS];
    if (*recent && (*recent)->key.call == key.call && (*recent)->key.probe == probe &&
        (*recent)->key.path == key.path)
        return *recent;
    Holder *holder = keyed_find(&holders, &key);
    if (!holder) {
        holder = keyed_add(&holders, &key, sizeof *holder);
        record_count++;
    }
    return *recent = holder;
}
