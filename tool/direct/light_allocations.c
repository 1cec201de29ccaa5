// SPDX-License-Identifier: GPL-2.0-or-later
// This file and allocations.c are compiled to leave the vector registers alone. Anything else must
// be called through gates_call_keeping_vectors().
#include "tool/direct/light_allocations.h"

#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/direct/heap_log.h"
#include "tool/runtime/running.h"

// Each request looks at every light frame, so it completes them if there are more than these.
enum { MOST_LIGHT_FRAMES = 96, STEP_BITS = 12 };

static const Code *request_caller, *free_caller, *result_landing;
// Of the request whose frame is light_frames_allocating.
static Holder *holder;
static const void *true_landing;

// What a shortcut leads to, after a certain chain of calls. It holds until the next completion.
typedef struct {
    const Caller *last;
    const Shortcut *shortcut;
    UWord completions;
    Arc *arc;
    Caller *call; // if blocks are followed
    // Once a request has been made in its frame. Each is NULL if it is not needed.
    const Probe *probe;
    ULong *counts;
    Holder *holder;
} Step;

// A light frame of the last request, which the next one mostly shares. Allocations are in no word
// of the clock, which every call would have to copy. Instead an arc is charged when a request no
// longer has its frame, since all requests up to then were made under it.
typedef struct {
    const Shortcut *shortcut;
    Arc *arc;
    Caller *call;
    UInt hash;          // of the shortcuts so far
    ULong count, bytes; // of the requests before it
} KnownFrame;

static Step steps[1 << STEP_BITS]; // by the top bits of that hash
// The first stands for the top full frame.
static KnownFrame known[1 + MOST_LIGHT_FRAMES];
static UInt known_count;
static ULong count_so_far, bytes_so_far; // that the clock does not have yet
// Full frames and shortcuts change only when this does.
static UWord completions = 1;
static SizeT frame_size;
static Bool needs_sweep;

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

static UWord find_first_call(UWord unused UNUSED)
{
    return (UWord)holders_call_of(running.top);
}

static UWord fill_step(UWord argument)
{
    Step *step = (Step *)argument;
    step->arc = shortcut_arc(step->shortcut);
    step->call = step->last ? holders_call_from(step->last, step->arc) : NULL;
    return 0;
}

static UWord fill_request(UWord argument)
{
    Step *step = (Step *)argument;
    const Probe *probe = step->probe;
    Context *context = step->arc->key.callee;
    step->counts = options.collect_alloc && context->key.profile
                       ? context_dynamic_counts(context, probe->block) + probe->first_count
                       : NULL;
    step->holder = step->call ? holders_for(step->call, probe, NULL) : NULL;
    needs_sweep = holders_need_sweep();
    return 0;
}

// Unlike a look-up by the outer call, one by the hash need not wait for the one before it.
ALWAYS_INLINE Step *step_to(const KnownFrame *frame)
{
    const Caller *last = frame[-1].call;
    Step *step = &steps[frame->hash >> (32 - STEP_BITS)];
    if (UNLIKELY(step->last != last || step->shortcut != frame->shortcut ||
                 step->completions != completions)) {
        *step = (Step){.last = last, .shortcut = frame->shortcut, .completions = completions};
        gates_call_keeping_vectors((UWord)step, fill_step);
    }
    return step;
}

ALWAYS_INLINE void know_frame(KnownFrame *frame, const Shortcut *shortcut)
{
    frame->shortcut = shortcut;
    frame->hash =
        ((frame[-1].call ? frame[-1].hash : 0) + (UInt)((Addr)shortcut >> 3)) * FURTHER_FACTOR;
    const Step *step = step_to(frame);
    frame->arc = step->arc;
    frame->call = step->call;
    frame->count = count_so_far;
    frame->bytes = bytes_so_far;
}

// Without stacks, `machine.newest` is the frame that stands in for the full ones.
static void know_frames(void)
{
    if (options.follows_heap && !known[0].call)
        known[0].call = (Caller *)gates_call_keeping_vectors(0, find_first_call);
    Addr light = (Addr)machine.newest + frame_size, top = (Addr)machine.top;
    KnownFrame *frame = known + 1;
    for (; light <= top && frame <= known + known_count &&
           frame->shortcut == ((const LightFrame *)light)->shortcut;
         light += frame_size)
        frame++;
    forget_frames(frame);
    for (; light <= top; light += frame_size)
        know_frame(frame++, ((const LightFrame *)light)->shortcut);
    known_count = frame - known - 1;
}

// The frame whose return ends the top one too. NULL if that is a full frame.
static LightFrame *returning_frame(void)
{
    LightFrame *frame = machine.top;
    while (frame != machine.newest && frame->sp >> TAIL_BIT)
        frame = (LightFrame *)((Addr)frame - frame_size);
    return frame != machine.newest ? frame : NULL;
}

static void take_lightly(const HeapRequest *request, LightFrame *returning)
{
    know_frames();
    Step *step = step_to(&known[known_count]);
    if (UNLIKELY(step->probe != request->probe)) {
        step->probe = request->probe;
        gates_call_keeping_vectors((UWord)step, fill_request);
    }
    if (step->counts) {
        step->counts[ALLOCATION_COUNT]++;
        step->counts[ALLOCATION_BYTES] += request->bytes;
        count_so_far++;
        bytes_so_far += request->bytes;
    }
    if (!step->holder)
        return;
    holder = step->holder;
    light_frames_request = *request;
    light_frames_allocating = machine.top;
    true_landing = returning->landing;
    returning->landing = result_landing;
}

static UWord take_fully(UWord probe)
{
    light_frames_complete();
    allocations_count((const Probe *)probe);
    light_frames_start();
    return 0;
}

static void note_free(UWord start, UInt second UNUSED, UInt third UNUSED)
{
    heap_log.last_freed = start;
    heap_log_add((HeapLogEntry){.address = start, .kind = LOGGED_FREE});
}

static void note_request(UWord probe, UInt second UNUSED, UInt third UNUSED)
{
    HeapRequest request;
    AllocatorCall call = allocations_read_request((const Probe *)probe, &request);
    if (call == FREEING_CALL && options.follows_heap)
        note_free(request.old_block, 0, 0);
    if (call != REQUESTING_CALL)
        return;
    LightFrame *returning = returning_frame();
    if (returning && !needs_sweep &&
        (Addr)machine.top - (Addr)machine.newest <= MOST_LIGHT_FRAMES * frame_size)
        take_lightly(&request, returning);
    else
        gates_call_keeping_vectors(probe, take_fully);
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
    needs_sweep = False;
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
    frame_size = light_frame_size();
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
    const Allocator *allocator = probe->block->function->symbol->options.allocator;
    Bool is_freeing = allocators_only_frees(allocator);
    // To read a string or a result from the program's memory takes the core's help.
    if (!is_freeing && (options.has_paths || allocator->string || allocator->result))
        return False;
    save_flags(SCRATCH);
    if (is_freeing) {
        load(SCRATCH, variable(&allocation_arguments[0]));
        arithmetic(WORD64, COMPARE, SCRATCH, variable(&heap_log.last_freed));
    } else {
        arithmetic_with(WORD64, COMPARE, variable(&light_frames_allocating), 0);
    }
    Code *if_known = skip_if(is_freeing ? EQUAL : NOT_EQUAL);
    if (!is_freeing)
        load_constant(R10, (Addr)probe);
    gates_emit_call(is_freeing ? free_caller : request_caller, 0, 0);
    skip_ends(if_known);
    restore_flags(SCRATCH);
    return True;
}
