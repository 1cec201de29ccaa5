// SPDX-License-Identifier: GPL-2.0-or-later
// The shadow stack: open calls, their inclusive cost, and whether cost is being collected.
//
// Each stack has its own clock, which stands still while the stack is suspended or collection is
// off, so a call costs the difference of two readings. Calls made while collection is off are
// provisional: they run in idle contexts, and become real if collection starts beneath them.
// The fast paths push and pop only frames with no flag but FRAME_TAIL; any other flag brings
// them here. docs/stacks.md defines the terms.
#ifndef ARCGRIND_CALLSTACK_H
#define ARCGRIND_CALLSTACK_H

#include "tool/base/list.h"
#include "tool/runtime/call_times.h"

// A thread's settings, which hold for whichever stack it runs.
typedef struct ThreadSettings {
    ThreadProfile *profile; // where its costs go
    Bool is_toggled;        // by CALLGRIND_TOGGLE_COLLECT
    Bool helps_benchmark;   // it collects for one that is open elsewhere
    // See exclusions.h.
    enum { NO_TIMER, TIMER_STOPPED, TIMER_RUNNING } timer;
    const struct ThreadSettings *excluded_with; // the thread whose call started it, or NULL
    Bool has_excluded_others;
    TimelineThread *timeline; // with --timeline
} ThreadSettings;

// What an allocator was asked for, while its call is left out.
typedef struct {
    const Probe *probe; // NULL if there is none
    UWord bytes;
} ExcludedRequest;

// What the allocator whose frame has FRAME_ALLOCATING was asked for.
typedef struct {
    const Probe *probe;
    UWord bytes;
    Addr old_block; // that it resizes, or 0
    Addr result_at; // where it stores the block, or 0 if it returns it
} HeapRequest;

typedef struct {
    Frame *frames, *top, *end; // `top` is kept only while it is suspended
    ULong *clock;              // kept only while it is suspended or not collecting
    ThreadProfile *profile;    // that its frames' contexts belong to
    Word inside_depth;         // of the outermost call that --collect-inside names, or 0
    Word excluded_depth;       // of the outermost call in there that --bench-exclude names, or 0
    ExcludedRequest excluded_request;
    HeapRequest heap_request;
    Bool starts_inside; // it was started under such a call on another stack
    Bool is_toggled;    // by its open calls that --toggle-collect names
    Bool is_collecting;
    struct SavedCount *saved_counts;
    UInt saved_count;
    ListLink unsettled;
    CallTimes times; // with --timeline
} CallStack;

typedef struct {
    const Block *site;
    Function *function;
    Addr sp, return_to;
    UWord flags;
    Bool is_internal;
} Call;

void callstack_init(CallStack *stack, Bool starts_inside);
// Charges its open calls. It must be suspended.
void callstack_destroy(CallStack *stack);
void callstack_resume(CallStack *stack, const ThreadSettings *settings);
void callstack_suspend(void);

// These act on the running stack. `caller` is NULL for a root.
void callstack_push(const Call *call, Context *caller);
// For a call along an armed arc that has been counted elsewhere. The caller fills in the clock.
Frame *callstack_push_counted(Arc *arc, Addr sp, Bool is_tail);
// Returns the ON_ flags of the function, if this was its outermost call.
UInt callstack_pop(void);
// Pops down to a depth, for calls that go on elsewhere, and returns them, innermost first.
XArray *callstack_lift(Word depth);
// Pushes such calls, and frees the array. On an empty stack the outermost becomes a root.
void callstack_replay(XArray *calls);
// The frames from `first` up to `end` now lie so many bytes higher.
void callstack_move(Word first, Word end, Word distance);
// Sets FRAME_CHECK_CALLERS on the innermost activation.
void callstack_doubt_callers(void);
// Sends every call and tail call to the slow path, or no longer does.
void callstack_force_slow_calls(Bool is_forced);
// From now on, --collect-inside takes it to have been started under a call that it names.
void callstack_stay_inside(void);
// If the top frame is the call that --bench-exclude leaves out, it no longer is.
void callstack_end_exclusion_of_top(void);
ExcludedRequest *callstack_excluded_request(void);
// After a change to the thread's profile: its open calls go on in the new one.
void callstack_follow_profile(void);
// After a change to the thread's other settings, to the profiles or to the program's code.
void callstack_refresh(void);

// For --timeline. The first brings the thread's clock up to date, and the others do so too.
void callstack_update_timeline(void);
void callstack_note_times(void);
// Ends the open calls in the timeline. They go on at once, or else when the stack is resumed.
void callstack_cut_timeline(Bool is_left);

// These give NULL if no stack runs.
Frame *callstack_running_top(void);
Context *callstack_running_context(void);
// A stack must be running.
Bool callstack_running_is_inside(void);
// Whether it is certain that no instruction has run since the top frame was pushed.
Bool callstack_top_is_fresh(void);

// The clock that runs even while collection is off.
ULong callstack_instructions(void);
// What to add to that, for all that the process has run.
ULong callstack_instructions_before(void);
// Those that stacks which are not running have run, uncollected and outside --collect-inside.
ULong callstack_instructions_outside(void);
void callstack_add_to_clock(const Block *block, Long times);

// The ON_ flags that apply if the call is made now.
UInt callstack_triggers_of(const Call *call);
// The call that would continue this frame on another stack.
Call callstack_describe(const Frame *frame);
Frame *callstack_top(const CallStack *stack);
const ULong *callstack_clock(const CallStack *stack);
// Charges open calls with their cost so far, on all stacks or on those of one profile.
void callstack_settle(const ThreadProfile *only);

// Whether --collect-inside covers a call that is made at this depth.
static inline Bool callstack_is_inside_at(const CallStack *stack, Word depth)
{
    return stack->starts_inside || (stack->inside_depth && stack->inside_depth <= depth);
}

static inline Bool timers_are_paused(const Timers *timers)
{
    return timers->calls && !timers->running;
}

// `stack` may be NULL.
static inline Bool callstack_is_excluded(const CallStack *stack, const ThreadSettings *thread)
{
    return (stack && stack->excluded_depth) || thread->excluded_with ||
           thread->timer == TIMER_STOPPED || timers_are_paused(&thread->profile->timers);
}

static inline Bool callstack_is_inside(const CallStack *stack)
{
    return stack->starts_inside || stack->inside_depth;
}

static inline Frame *callstack_frame(const CallStack *stack, Word index)
{
    return frame_offset(stack->frames, index, events.count);
}

// The number of frames up to and including this one.
static inline Word callstack_depth_of(const CallStack *stack, const Frame *frame)
{
    Word size = (const HChar *)callstack_frame(stack, 1) - (const HChar *)stack->frames;
    return ((const HChar *)frame - (const HChar *)stack->frames) / size + 1;
}

static inline Word callstack_depth(const CallStack *stack)
{
    return callstack_depth_of(stack, callstack_top(stack));
}

// The frame of this function in the chain of tail calls that ends in `top`, or NULL.
const Frame *frame_in_chain(Frame *top, const Function *function);

#endif
