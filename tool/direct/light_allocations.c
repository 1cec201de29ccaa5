// SPDX-License-Identifier: GPL-2.0-or-later
// This file is compiled to leave the vector registers alone, as light_events.c is.
#include "tool/direct/light_allocations.h"

#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/direct/heap_log.h"
#include "tool/runtime/running.h"

// Each request looks at every light frame, so it completes them if there are more than these.
enum { MOST_LIGHT_FRAMES = 96 };

static const Code *request_caller, *free_caller, *result_landing;
// Of the request whose frame is light_frames_allocating.
static Holder *holder;
static const void *true_landing;

// A light frame of the last request, which the next one mostly shares. Allocations are in no word
// of the clock, which every call would have to copy. Instead an arc is charged when a request no
// longer has its frame, since all requests up to then were made under it.
typedef struct {
    const Shortcut *shortcut;
    Arc *arc;
    Caller *call;       // if blocks are followed
    UInt hash;          // of the shortcuts so far
    ULong count, bytes; // of the requests before it
} KnownFrame;

// The first stands for the top full frame.
static KnownFrame known[1 + MOST_LIGHT_FRAMES];
static UInt known_count;
static ULong count_so_far, bytes_so_far; // that the clock does not have yet
// Full frames and shortcuts change only when this does.
static UWord completions = 1;

ALWAYS_INLINE void add_requests(ULong *cost, ULong count, ULong bytes)
{
    cost[events.index[EV_ALLOCS]] += count;
    cost[events.index[EV_ALLOCBYTES]] += bytes;
}

ALWAYS_INLINE void forget_frames(const KnownFrame *first)
{
    for (const KnownFrame *frame = first; count_so_far && frame <= known + known_count; frame++)
        add_requests(frame->arc->cost, count_so_far - frame->count, bytes_so_far - frame->bytes);
}

// Unlike a look-up by the outer call, one by the hash need not wait for the one before it.
ALWAYS_INLINE void know_frame(KnownFrame *frame, const Shortcut *shortcut)
{
    enum { HASH_BITS = 12 };
    static struct Step {
        const Caller *last;
        const Shortcut *shortcut;
        UWord completions;
        Arc *arc;
        Caller *call;
    } steps[1 << HASH_BITS];
    const Caller *last = frame[-1].call;
    UInt hash = ((last ? frame[-1].hash : 0) + (UInt)((Addr)shortcut >> 3)) * FURTHER_FACTOR;
    struct Step *step = &steps[hash >> (32 - HASH_BITS)];
    if (UNLIKELY(step->last != last || step->shortcut != shortcut ||
                 step->completions != completions)) {
        Arc *arc = shortcut_arc(shortcut);
        *step = (struct Step){last, shortcut, completions, arc,
                              last ? holders_call_from(last, arc) : NULL};
    }
    *frame = (KnownFrame){shortcut, step->arc, step->call, hash, count_so_far, bytes_so_far};
}

static void know_frames(UInt count)
{
    if (options.follows_heap && !known[0].call)
        known[0].call = holders_call_of(running.top);
    const SizeT size = light_frame_size();
    Addr light = (Addr)machine.top - (count - 1) * size;
    KnownFrame *frame = known + 1;
    for (const KnownFrame *last = known + MIN(count, known_count);
         frame <= last && frame->shortcut == ((const LightFrame *)light)->shortcut; light += size)
        frame++;
    forget_frames(frame);
    for (known_count = count; frame <= known + count; frame++, light += size)
        know_frame(frame, ((const LightFrame *)light)->shortcut);
}

// The frame whose return ends the top one too. NULL if that is a full frame.
static LightFrame *returning_frame(UInt count)
{
    LightFrame *frame = machine.top;
    for (; count > 0 && frame->sp >> TAIL_BIT; count--)
        frame = (LightFrame *)((Addr)frame - light_frame_size());
    return count > 0 ? frame : NULL;
}

static void count_request(const HeapRequest *request)
{
    Context *context = known[known_count].arc->key.callee;
    const Probe *probe = request->probe;
    if (!context->key.profile)
        return;
    ULong *counts = context_dynamic_counts(context, probe->block) + probe->first_count;
    counts[ALLOCATION_COUNT]++;
    counts[ALLOCATION_BYTES] += request->bytes;
    count_so_far++;
    bytes_so_far += request->bytes;
}

static Bool is_freeing(const Probe *probe)
{
    return allocators_only_frees(probe->block->function->symbol->options.allocator);
}

static void take_lightly(const HeapRequest *request, LightFrame *returning, UInt count)
{
    know_frames(count);
    if (options.collect_alloc)
        count_request(request);
    if (!options.follows_heap)
        return;
    light_frames_request = *request;
    holder = holders_for(known[count].call, request->probe, NULL);
    light_frames_allocating = machine.top;
    true_landing = returning->landing;
    returning->landing = result_landing;
}

// Whether the request can be followed while its frame is light.
static Bool is_simple(const HeapRequest *request, UInt count)
{
    return count <= MOST_LIGHT_FRAMES &&
           !(options.follows_heap && (request->result_at || holders_need_sweep()));
}

// Returns a block that the call only frees, or 0.
static UWord take_request(UWord probe)
{
    HeapRequest request;
    AllocatorCall call = allocations_read_request((const Probe *)probe, &request);
    if (call != REQUESTING_CALL)
        return call == FREEING_CALL && options.follows_heap ? request.old_block : 0;
    UInt count = light_frames_count();
    LightFrame *returning = returning_frame(count);
    if (returning && is_simple(&request, count)) {
        take_lightly(&request, returning, count);
    } else {
        light_frames_complete();
        allocations_take_request(&request);
        light_frames_start();
    }
    return 0;
}

static void note_free(UWord start, UInt second UNUSED, UInt third UNUSED)
{
    heap_log.last_freed = start;
    heap_log_add((HeapLogEntry){.address = start, .kind = LOGGED_FREE});
}

static void note_request(UWord probe, UInt second UNUSED, UInt third UNUSED)
{
    Addr freed = gates_call_keeping_vectors(probe, take_request);
    if (freed)
        note_free(freed, 0, 0);
}

static void note_result(UWord start, UInt second UNUSED, UInt third UNUSED)
{
    light_frames_allocating = NULL;
    if (!start)
        return;
    if (light_frames_request.old_block)
        note_free(light_frames_request.old_block, 0, 0);
    heap_log.last_freed = 0;
    heap_log_add((HeapLogEntry){LOGGED_ALLOCATION, start, .holder = holder,
                                .bytes = light_frames_request.bytes});
}

static void hand_over(void)
{
    if (heap_log.count)
        heap_log_replay(0);
    // A return can pop the allocator's tail call, and then need C for the frame below it.
    if (light_frames_allocating > machine.top) {
        note_result(machine.guest->guest_RAX, 0, 0);
        heap_log_replay(0);
    }
    forget_frames(known + 1);
    if (count_so_far)
        add_requests(running.clock, count_so_far, bytes_so_far);
    count_so_far = bytes_so_far = known_count = 0;
    known[0].call = NULL;
    completions++;
}

// The flags are free at a landing, and the call keeps R11. An allocator that pops arguments would
// skip the first step.
//
//     result_landing:  nops;  mov r10, rax;  call note_result;  jmp [true_landing]
void light_allocations_init(void)
{
    if (!options.collect_alloc && !options.follows_heap)
        return;
    light_frames_call_first(hand_over);
    request_caller = gates_emit_caller(note_request);
    free_caller = gates_emit_caller(note_free);
    const Code *result_caller = gates_emit_caller(note_result);
    result_landing = code_here();
    for (UInt i = 0; i < FIRST_STEP_OF_LANDING; i++)
        code_byte(0x90);
    load(R10, in(RAX));
    gates_emit_call(result_caller, 0, 0);
    jump_through(variable(&true_landing));
}

// C need not hear of what one allocator passes on to another.
//
//     save the flags
//     to free:      mov r10, [first argument];  cmp r10, [last_freed];  je 1f;  call note_free
//     to allocate:  cmp [light_frames_allocating], 0;  jne 1f;  mov r10, PROBE;  call note_request
//     1:  restore the flags
Bool light_allocations_emit(const Probe *probe)
{
    if (!is_freeing(probe) && options.has_paths)
        return False;
    save_flags(SCRATCH);
    if (is_freeing(probe)) {
        load(SCRATCH, variable(&allocation_arguments[0]));
        arithmetic(WORD64, COMPARE, SCRATCH, variable(&heap_log.last_freed));
    } else {
        arithmetic_with(WORD64, COMPARE, variable(&light_frames_allocating), 0);
    }
    Code *if_known = skip_if(is_freeing(probe) ? EQUAL : NOT_EQUAL);
    if (!is_freeing(probe))
        load_constant(R10, (Addr)probe);
    gates_emit_call(is_freeing(probe) ? free_caller : request_caller, 0, 0);
    skip_ends(if_known);
    restore_flags(SCRATCH);
    return True;
}
