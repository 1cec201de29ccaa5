// SPDX-License-Identifier: GPL-2.0-or-later
#include "callstack.h"

#include "tool/runtime/paths.h"
#include "tool/runtime/running.h"

// A function's count of open calls is for the running stack, so a suspended stack keeps its own.
// The entries are in order of depth, so only the frames pushed since the last time need a look.
struct SavedCount {
    UInt *active;
    UInt count, depth;
};

enum { FIRST_FRAMES = 4 };

Running running;
static CallStack *current; // NULL if none runs
static const ThreadSettings *thread;
static ListLink *unsettled; // the stacks that have run since they were last charged
static ULong instructions_outside, instructions_before;
static Bool is_excluding; // the running stack would collect, but for that
static ULong excluded_until;

static SizeT frames_size(Word count)
{
    return count * (sizeof(Frame) + events.count * sizeof(ULong));
}

static Frame *frame_above(const Frame *frame)
{
    return frame_offset(frame, 1, events.count);
}

// A spare frame lies below the first, so that an empty stack has a top.
static void resize(CallStack *stack, Word depth, Word capacity)
{
    Frame *spare = stack->frames ? frame_below(stack->frames) : NULL;
    spare = VG_(realloc)("arcgrind.frames", spare, frames_size(capacity + 1));
    stack->frames = frame_above(spare);
    stack->top = callstack_frame(stack, depth - 1);
    stack->end = callstack_frame(stack, capacity - 1);
}

void callstack_init(CallStack *stack, Bool starts_inside)
{
    *stack = (CallStack){.clock = VG_(calloc)("arcgrind.clock", events.count, sizeof(ULong)),
                         .starts_inside = starts_inside};
    resize(stack, 0, FIRST_FRAMES);
    *frame_below(stack->frames) = (Frame){0};
}

Frame *callstack_top(const CallStack *stack)
{
    return stack == current ? running.top : stack->top;
}

Frame *callstack_running_top(void)
{
    return current ? running.top : NULL;
}

Context *callstack_running_context(void)
{
    return current ? running.top->context : NULL;
}

Bool callstack_running_is_inside(void)
{
    return callstack_is_inside(current);
}

const ULong *callstack_clock(const CallStack *stack)
{
    return stack == current && stack->is_collecting ? running.clock : stack->clock;
}

// Settling restarts a frame's clock, but only in a frame that then has one of these flags.
Bool callstack_top_is_fresh(void)
{
    return running.top->entered[IR_INDEX] == running.clock[IR_INDEX] &&
           !(running.top->flags & (FRAME_OUTDATED | FRAME_SUSPENDED));
}

ULong callstack_instructions(void)
{
    return running.clock[IR_INDEX];
}

ULong callstack_instructions_before(void)
{
    return instructions_before;
}

void callstack_update_timeline(void)
{
    timeline_advance(instructions_before + running.clock[IR_INDEX]);
}

void callstack_note_times(void)
{
    if (!current || !current->times.thread)
        return;
    callstack_update_timeline();
    call_times_note(&current->times, callstack_depth(current));
}

void callstack_cut_timeline(Bool is_left)
{
    callstack_note_times();
    call_times_cut(&current->times, current->frames, callstack_depth(current));
    if (is_left)
        current->times.thread = NULL;
}

static void set_running_clock(const ULong *clock)
{
    instructions_before += running.clock[IR_INDEX] - clock[IR_INDEX];
    cost_copy(running.clock, clock);
}

static void count_excluded(void)
{
    ULong now = instructions_before + running.clock[IR_INDEX];
    if (is_excluding)
        current->profile->label.excluded += now - excluded_until;
    excluded_until = now;
}

ULong callstack_instructions_outside(void)
{
    return instructions_outside;
}

void callstack_add_to_clock(const Block *block, Long times)
{
    block_add_cost(block, times, running.clock);
}

static Bool is_real(const Frame *frame)
{
    return frame->arc->key.callee->key.profile != NULL;
}

static void charge(Frame *frame, const ULong *now)
{
    ULong elapsed[MAX_EVENTS];
    cost_clear(elapsed);
    cost_add_elapsed(elapsed, now, frame->entered);
    if (is_real(frame) && !cost_is_zero(elapsed)) {
        arc_add(frame->arc, 0, elapsed);
        if (options.has_paths)
            paths_charge(frame, elapsed);
        cost_copy(frame->entered, now);
    }
}

static void settle(CallStack *stack)
{
    if (!list_is_linked(&stack->unsettled))
        return;
    for (Frame *frame = callstack_top(stack); frame >= stack->frames; frame = frame_below(frame))
        charge(frame, callstack_clock(stack));
    if (stack != current)
        list_leave(&stack->unsettled);
}

void callstack_settle(const ThreadProfile *only)
{
    counters_recall(NULL);
    callstack_note_times();
    count_excluded();
    for (ListLink *link = unsettled, *next; link; link = next) {
        CallStack *stack = LIST_MEMBER(CallStack, unsettled, link);
        next = link->next;
        if (!only || stack->profile == only)
            settle(stack);
    }
}

void callstack_destroy(CallStack *stack)
{
    tl_assert(stack != current);
    if (stack->times.thread)
        call_times_cut(&stack->times, stack->frames, callstack_depth(stack));
    if (stack->times.starts)
        VG_(deleteXA)(stack->times.starts);
    settle(stack);
    for (Frame *frame = stack->top; options.has_paths && frame >= stack->frames;
         frame = frame_below(frame))
        paths_close(frame);
    VG_(free)(frame_below(stack->frames));
    VG_(free)(stack->clock);
    VG_(free)(stack->saved_counts);
}

static Bool is_empty(void)
{
    return running.top < current->frames;
}

static void open_frame(Frame *frame, const Call *call, Context *caller)
{
    ThreadProfile *profile = current->is_collecting ? current->profile : NULL;
    Context *callee = caller;
    if (!call->is_internal) {
        nesting_open(context_scope_of_call(caller, call->site, call->function));
        callee = context_for_call(caller, call->site, call->function, profile);
        nesting_note_call(call->function->symbol);
    }
    Arc *arc = arc_for((ArcKey){caller, call->site, callee, call->is_internal});
    ULong calls = call->flags & FRAME_COUNTED ? 0 : 1;
    arc_add(arc, calls, NULL);
    ++*arc->active;
    *frame = (Frame){call->sp, call->return_to, call->flags, arc, .context = callee};
    frame_join_chain(frame, frame_below(frame));
    cost_copy(frame->entered, running.clock);
    if (options.has_paths)
        paths_open(frame, calls);
}

static void uncount(const Frame *frame)
{
    --*frame->arc->active;
    nesting_close(frame->arc->scope);
    if (options.has_paths)
        paths_close(frame);
}

Call callstack_describe(const Frame *frame)
{
    const ArcKey *arc = &frame->arc->key;
    return (Call){.site = arc->caller ? context_visible_site(arc->caller, arc->site) : NULL,
                  .function = frame_function(frame),
                  .sp = frame->sp,
                  .return_to = frame->return_to,
                  .flags = (frame->flags & FRAME_CALL_FLAGS) | (is_real(frame) ? FRAME_COUNTED : 0),
                  .is_internal = arc->is_internal};
}

// The provisional calls are made again, as real ones.
static void start_collecting(void)
{
    callstack_note_times();
    current->is_collecting = True;
    set_running_clock(current->clock);
    Frame *frame = running.top;
    for (; frame >= current->frames && !is_real(frame); frame = frame_below(frame))
        uncount(frame);

    Context *caller = NULL;
    if (frame >= current->frames) {
        caller = frame->context = frame->arc->key.callee;
        context_touch(caller);
    }
    while (frame < running.top) {
        frame = frame_above(frame);
        Call call = callstack_describe(frame);
        call.flags = frame->flags;
        open_frame(frame, &call, caller);
        caller = frame->context;
    }
}

static void stop_collecting(void)
{
    current->is_collecting = False;
    cost_copy(current->clock, running.clock);
    // The fast path would charge these frames from the clock that runs on.
    running.top->flags |= FRAME_OUTDATED;
}

static Bool is_measured(void)
{
    return (options.collect_atstart || callstack_is_inside(current) || thread->helps_benchmark) ^
           current->is_toggled ^ thread->is_toggled;
}

static Bool should_collect(void)
{
    return is_measured() && !callstack_is_excluded(current, thread);
}

// Starts or stops collecting as needed, and gives the top frame the context that fits.
static void update_top(void)
{
    count_excluded();
    is_excluding = is_measured() && !should_collect();
    if (should_collect() && !current->is_collecting)
        start_collecting();
    else if (!should_collect() && current->is_collecting)
        stop_collecting();
    if (is_empty())
        return;
    Context *context = running.top->arc->key.callee;
    running.top->context = current->is_collecting ? context : context_idle(context);
    context_touch(running.top->context);
    context_touch(frame_counting(running.top));
}

void callstack_refresh(void)
{
    if (!current)
        return;
    running.top->flags |= FRAME_OUTDATED;
    update_top();
}

void callstack_stay_inside(void)
{
    current->starts_inside = True;
}

void callstack_end_exclusion_of_top(void)
{
    if (current->excluded_depth == callstack_depth(current))
        current->excluded_depth = 0;
    update_top();
}

ExcludedRequest *callstack_excluded_request(void)
{
    return &current->excluded_request;
}

void callstack_doubt_callers(void)
{
    frame_head(running.top)->flags |= FRAME_CHECK_CALLERS;
}

void callstack_force_slow_calls(Bool is_forced)
{
    running.limit = is_forced ? NULL : current->end;
}

void callstack_move(Word first, Word end, Word distance)
{
    for (Word i = first; i < end; i++)
        callstack_frame(current, i)->sp += distance;
}

static Frame *add_frame(void)
{
    if (running.top == current->end) {
        Word depth = callstack_depth(current);
        resize(current, depth, 2 * depth);
        running.top = current->top;
        callstack_force_slow_calls(!running.limit);
    }
    return running.top = frame_above(running.top);
}

Frame *callstack_push_counted(Arc *arc, Addr sp, Bool is_tail)
{
    Frame *frame = add_frame(), *below = frame_below(frame);
    *frame = is_tail
                 ? (Frame){below->sp, below->return_to, FRAME_TAIL, arc, .context = arc->key.callee}
                 : (Frame){sp, arc->key.site->code.end, 0, arc, .context = arc->key.callee};
    frame_join_chain(frame, below);
    return frame;
}

// The functions of a long chain note their places in it. Only the frames that have been pushed
// since the last search need to, unless that was in another chain.
static const Frame *search_long_chain(Frame *top, const Function *function)
{
    static const Frame *last_head;
    static UInt mark;
    const Frame *head = frame_head(top);
    mark = head == last_head ? mark : MAX(mark + 1, 1);
    last_head = head;
    for (Frame *frame = top; frame > head && frame->chain_mark != mark;
         frame = frame_below(frame)) {
        frame_function(frame)->chain_place = frame->chain_place;
        frame->chain_mark = mark;
    }
    const Frame *noted =
        frame_offset(head, MIN(function->chain_place, top->chain_place), events.count);
    return frame_function(noted) == function  ? noted
           : frame_function(head) == function ? head
                                              : NULL;
}

const Frame *frame_in_chain(Frame *top, const Function *function)
{
    enum { SHORT_CHAIN = 8 };
    if (frame_chain_place(top) > SHORT_CHAIN)
        return search_long_chain(top, function);
    for (; frame_function(top) != function; top = frame_below(top))
        if (!(top->flags & FRAME_TAIL))
            return NULL;
    return top;
}

UInt callstack_triggers_of(const Call *call)
{
    const Symbol *symbol = call->function->symbol;
    return call->is_internal || symbol->active ? 0 : symbol->options.triggers;
}

void callstack_push(const Call *call, Context *caller)
{
    UInt triggers = callstack_triggers_of(call);
    if (triggers & ON_CALL_TOGGLE)
        current->is_toggled ^= True;
    if ((triggers & ON_CALL_COLLECT) && !current->inside_depth)
        current->inside_depth = callstack_depth(current) + 1;
    if ((triggers & ON_CALL_EXCLUDE) && !current->excluded_depth && is_measured())
        current->excluded_depth = callstack_depth(current) + 1;
    // A call that stops collection is not counted.
    if (triggers && !should_collect())
        update_top();

    // The caller may have been noted before collection started or stopped.
    if (caller && !current->is_collecting)
        caller = context_idle(caller);
    else if (caller && caller->key.profile != current->profile)
        caller = running.top->context;
    open_frame(add_frame(), call, caller);
    if (!call->is_internal && sync_needs_call(call->function->symbol->options.sync))
        running.top->flags |= FRAME_SYNCS;
    if (triggers) {
        running.top->flags |= FRAME_TRIGGERED;
        update_top();
    }
}

// Returns the triggers that the frame had.
static UInt close_frame(void)
{
    Frame *frame = running.top;
    if (options.timeline) {
        callstack_update_timeline();
        call_times_close(&current->times, callstack_depth(current));
    }
    charge(frame, callstack_clock(current));
    uncount(frame);
    running.top = frame_below(frame);
    if (frame->flags & FRAME_OUTDATED)
        running.top->flags |= FRAME_OUTDATED;
    if (!(frame->flags & FRAME_TRIGGERED))
        return 0;

    UInt triggers = frame_function(frame)->symbol->options.triggers;
    if (triggers & ON_CALL_TOGGLE)
        current->is_toggled ^= True;
    if (current->inside_depth > callstack_depth(current))
        current->inside_depth = 0;
    if (current->excluded_depth > callstack_depth(current))
        current->excluded_depth = 0;
    return triggers;
}

UInt callstack_pop(void)
{
    UInt triggers = close_frame();
    update_top();
    return triggers;
}

XArray *callstack_lift(Word depth)
{
    XArray *calls = NEW_ARRAY(Call);
    for (Word left = callstack_depth(current) - depth; left > 0; left--) {
        Call call = callstack_describe(running.top);
        VG_(addToXA)(calls, &call);
        close_frame();
    }
    update_top();
    return calls;
}

void callstack_replay(XArray *calls)
{
    for (Word i = VG_(sizeXA)(calls); i-- > 0;) {
        Call call = ELEMENT(Call, calls, i);
        if (is_empty())
            call = (Call){.function = call.function,
                          .sp = call.sp,
                          .return_to = call.return_to,
                          .flags = FRAME_ROOT};
        callstack_push(&call, is_empty() ? NULL : running.top->context);
    }
    VG_(deleteXA)(calls);
    // The code that these calls return to may have been replaced since they were made.
    callstack_refresh();
}

static void take_count(struct SavedCount *entry)
{
    entry->count = *entry->active;
    *entry->active = 0;
}

static void save_count(UInt *active, UInt depth)
{
    if (!*active)
        return;
    UInt used = current->saved_count++;
    if ((used & (used - 1)) == 0) // the core's realloc keeps a block that is large enough
        current->saved_counts = VG_(realloc)("arcgrind.counts", current->saved_counts,
                                             MAX(2 * used, 2) * sizeof *current->saved_counts);
    current->saved_counts[used] = (struct SavedCount){.active = active, .depth = depth};
    take_count(&current->saved_counts[used]);
}

static void save_counts(void)
{
    Frame *frame = running.top;
    while (frame >= current->frames && !(frame->flags & FRAME_SUSPENDED))
        frame = frame_below(frame);
    UInt depth = callstack_depth_of(current, frame);
    while (current->saved_count && current->saved_counts[current->saved_count - 1].depth > depth)
        current->saved_count--;
    for (UInt i = 0; i < current->saved_count; i++)
        take_count(&current->saved_counts[i]);

    while (frame < running.top) {
        frame = frame_above(frame);
        frame->flags |= FRAME_SUSPENDED;
        save_count(frame->arc->active, ++depth);
        for (const Scope *scope = frame->arc->scope; scope; scope = scope->parent)
            save_count(&scope->symbol->inlined_active, depth);
    }
}

void callstack_suspend(void)
{
    callstack_note_times();
    timeline.running = NULL;
    save_counts();
    count_excluded();
    if (!current->is_collecting && !callstack_is_inside(current) && !is_excluding)
        instructions_outside += running.clock[IR_INDEX] - current->clock[IR_INDEX];
    cost_copy(current->clock, callstack_clock(current));
    current->top = running.top;
    current = NULL;
    is_excluding = False;
}

void callstack_resume(CallStack *stack, const ThreadSettings *settings)
{
    tl_assert(!current);
    current = stack;
    thread = settings;
    running.top = stack->top;
    running.limit = stack->end;
    set_running_clock(stack->clock);
    if (options.timeline)
        call_times_resume(&stack->times, thread->timeline);
    for (UInt i = 0; i < stack->saved_count; i++)
        *stack->saved_counts[i].active = stack->saved_counts[i].count;
    list_join(&unsettled, &stack->unsettled);
    // A fiber may have moved to another thread.
    callstack_follow_profile();
}

void callstack_follow_profile(void)
{
    XArray *calls =
        current->profile && current->profile != thread->profile ? callstack_lift(0) : NULL;
    current->profile = thread->profile;
    if (calls)
        callstack_replay(calls);
    update_top();
}
