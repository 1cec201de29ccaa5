// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/stacks.h"

#include "tool/base/arch.h"
#include "tool/runtime/triggers.h"

// So many new calls of dropped or unwound stacks are remembered, and at most twice as many.
enum { REMEMBERED_CALLS = 1 << 16 };

typedef struct {
    Word frame;     // the index of the piece's first frame
    Addr sp_before; // the lowest address of the piece below
} PieceStart;

static StackThread *thread;
// Every stack is on one of these, by whether call_chains.c has its present calls. Few programs
// copy stacks, so a live stack's calls are added only once a chain is looked for.
static ListLink *remembered, *unremembered;

static PieceStart piece_start(const GuestStack *stack, Word index)
{
    return ELEMENT(PieceStart, stack->piece_starts, index - 1);
}

Word stack_piece_count(const GuestStack *stack)
{
    return 1 + (stack->piece_starts ? VG_(sizeXA)(stack->piece_starts) : 0);
}

Piece stack_piece(const GuestStack *stack, Word index, Addr sp)
{
    PieceStart next = index + 1 < stack_piece_count(stack)
                          ? piece_start(stack, index + 1)
                          : (PieceStart){callstack_depth(&stack->calls), sp};
    return (Piece){index ? piece_start(stack, index).frame : 0, next.frame, next.sp_before};
}

// A signal can interrupt a switch, when the stack pointer is already in the other stack.
Addr stack_lowest(const GuestStack *stack)
{
    return stack->sp_before_load ? stack->sp_before_load : stack->suspension.sp;
}

const StackThread *stacks_thread(void)
{
    return thread;
}

GuestStack *stacks_running(void)
{
    return thread ? thread->current : NULL;
}

static void run(GuestStack *stack)
{
    thread->current = stack;
    list_join(&unremembered, &stack->link);
    callstack_resume(&stack->calls, &thread->settings);
    callstack_force_slow_calls(stack->sp_before_load != 0);
}

static GuestStack *stop(void)
{
    GuestStack *stack = thread->current;
    callstack_suspend();
    thread->current = NULL;
    return stack;
}

void stacks_select_thread(StackThread *next)
{
    if (next == thread)
        return;
    if (stacks_running())
        callstack_suspend();
    thread = next;
    if (stacks_running())
        run(thread->current);
}

// The memory that a thread started on is never copied. Returns how many calls were new.
static UInt remember(const GuestStack *stack)
{
    UInt added = 0;
    for (Word i = stack->owner ? 1 : 0; i < stack_piece_count(stack); i++) {
        Piece piece = stack_piece(stack, i, 0);
        added += call_chains_add(&stack->calls, piece.first, piece.end);
    }
    return added;
}

// Most chains that no stack holds never come back, so they have a bound.
static void count_orphaned_calls(UInt added)
{
    static UInt orphans;
    orphans += added;
    if (orphans < REMEMBERED_CALLS)
        return;
    orphans = 0;
    call_chains_forget_unused();
    while (remembered)
        list_join(&unremembered, remembered);
}

void stacks_remember_above(Word depth)
{
    const CallStack *calls = &thread->current->calls;
    count_orphaned_calls(call_chains_add(calls, depth, callstack_depth(calls)));
}

const CallChain *stacks_find_chain(Addr address, Addr sp)
{
    for (ListLink *link = unremembered, *next; link; link = next) {
        const GuestStack *stack = LIST_MEMBER(GuestStack, link, link);
        next = link->next;
        if (stack != stacks_running()) {
            remember(stack);
            list_join(&remembered, link);
        }
    }
    return call_chains_find(address, sp);
}

static void unlist(GuestStack *stack)
{
    if (stack->suspension.serial)
        suspended_remove(stack->suspension);
    stack->suspension.serial = 0;
}

static void drop(GuestStack *stack)
{
    unlist(stack);
    list_leave(&stack->link);
    if (stack->owner)
        stack->owner->own = NULL;
    if (stack->piece_starts)
        VG_(deleteXA)(stack->piece_starts);
    callstack_destroy(&stack->calls);
    VG_(free)(stack);
}

// Its memory is gone, but its runtime may have kept a copy.
static void displace(GuestStack *stack)
{
    count_orphaned_calls(remember(stack));
    drop(stack);
}

void stacks_drop_suspended(Range memory)
{
    GuestStack *stack;
    while (suspended_below(memory.end - 1, &stack, 1) && stack->suspension.sp >= memory.start) {
        if (stack->owner && stack_piece_count(stack) > 1)
            memory.end = stack->suspension.sp; // its first piece lies elsewhere
        else
            displace(stack);
    }
}

void stacks_forget_thread(StackThread *ended)
{
    if (ended->current)
        drop(ended->current);
    if (ended->own)
        ended->own->owner = NULL;
}

void stacks_start(Bool starts_inside, Suspension interrupted)
{
    GuestStack *stack = VG_(calloc)("arcgrind.stack", 1, sizeof *stack);
    callstack_init(&stack->calls, starts_inside);
    stack->interrupted = interrupted;
    if (!thread->own && !interrupted.serial) {
        thread->own = stack;
        stack->owner = thread;
    }
    run(stack);
}

void stacks_resume(GuestStack *stack)
{
    unlist(stack);
    run(stack);
}

void stacks_finish(void)
{
    stacks_unwind(0);
    drop(stop());
}

static Addr highest_of(const GuestStack *stack)
{
    return stack->calls.frames->sp;
}

// Whether the inner stack lies among the local variables of one of the outer's activations.
static Bool is_nested(const GuestStack *inner, const GuestStack *outer)
{
    Addr lowest = outer->suspension.sp;
    for (const Frame *frame = outer->calls.top;
         frame >= outer->calls.frames && lowest <= inner->suspension.sp;
         frame = frame_below(frame)) {
        if (highest_of(inner) < frame->sp)
            return True;
        lowest = frame->sp;
    }
    return False;
}

static void displace_overlapping(const GuestStack *stack)
{
    GuestStack *neighbours[NEIGHBOURS_TRIED];
    UInt count = suspended_below(highest_of(stack) - 1, neighbours, NEIGHBOURS_TRIED);
    for (UInt i = 0; i < count; i++) {
        GuestStack *other = neighbours[i];
        if (other != stack && !other->owner && stack_piece_count(other) == 1 &&
            highest_of(other) > stack->suspension.sp && !is_nested(stack, other) &&
            !is_nested(other, stack))
            displace(other);
    }
}

Suspension stacks_interrupt(Addr sp)
{
    GuestStack *stack = stop();
    return stack->suspension = suspended_add(stack, sp);
}

static void suspend(Addr sp)
{
    GuestStack *stack = thread->current;
    Addr at_entry = callstack_running_top()->sp - CALL_PUSH_SIZE;
    if (options.timeline)
        callstack_cut_timeline(True);
    stacks_interrupt(sp ? MIN(sp, at_entry) : at_entry);
    if (!stack->has_displaced_others && stack_piece_count(stack) == 1)
        displace_overlapping(stack);
    stack->has_displaced_others = True;
}

void stacks_note_load(Addr sp_before_load)
{
    thread->current->sp_before_load = sp_before_load;
    callstack_force_slow_calls(True);
    callstack_doubt_callers();
}

Addr stacks_take_load(void)
{
    Addr sp = thread->current->sp_before_load;
    thread->current->sp_before_load = 0;
    callstack_force_slow_calls(False);
    return sp;
}

void stacks_start_piece(Addr sp)
{
    GuestStack *stack = thread->current;
    if (!stack->piece_starts)
        stack->piece_starts = NEW_ARRAY(PieceStart);
    VG_(addToXA)(stack->piece_starts, &(PieceStart){callstack_depth(&stack->calls) - 1, sp});
}

// Returns the lowest address of the piece that is now the last.
static Addr end_piece(GuestStack *stack)
{
    Addr sp = piece_start(stack, stack_piece_count(stack) - 1).sp_before;
    VG_(dropTailXA)(stack->piece_starts, 1);
    return sp;
}

void stacks_move_piece(Word frame, Word distance)
{
    GuestStack *stack = thread->current;
    Word index = stack_piece_count(stack) - 1;
    while (stack_piece(stack, index, 0).first > frame)
        index--;
    Piece piece = stack_piece(stack, index, 0);
    callstack_move(piece.first, piece.end, distance);
    stack->has_displaced_others = False;
}

// Returns the `sp` of what is left.
static Addr split_above(Word depth, Addr sp)
{
    GuestStack *stack = thread->current;
    for (Word last; (last = stack_piece_count(stack) - 1) > 0; sp = end_piece(stack)) {
        Word first = piece_start(stack, last).frame;
        if (first < depth)
            break;
        XArray *calls = callstack_lift(first);
        stop();
        stacks_start(callstack_is_inside(&stack->calls), (Suspension){0});
        callstack_replay(calls);
        suspend(sp);
        run(stack);
    }
    return sp;
}

void stacks_split(Word depth, Addr sp)
{
    split_above(depth, sp);
}

void stacks_unwind(Word depth)
{
    GuestStack *stack = thread->current;
    for (Word left = callstack_depth(&stack->calls) - depth; left > 0; left--) {
        Bool ends_piece = (callstack_running_top()->flags & FRAME_NEW_PIECE) != 0;
        triggers_pop();
        // The stack pointer is still in the memory that the caller had moved it to.
        if (ends_piece)
            stacks_note_load(end_piece(stack));
    }
}

void stacks_mark_stand_in_root(void)
{
    thread->current->has_stand_in_root = True;
}

// A stand-in root with no open call holds nothing worth keeping. Only the thread's own stack is
// searched without regard to its address, so any other must be suspended piece by piece.
void stacks_leave(Addr sp)
{
    const GuestStack *stack = thread->current;
    if (stack->has_stand_in_root && callstack_depth(&stack->calls) == 1)
        stacks_finish();
    else
        suspend(stack->owner ? sp : split_above(0, sp));
}

static Bool has_interrupted(const GuestStack *handler, const GuestStack *stack)
{
    while (handler && handler != stack)
        handler = suspended_find(handler->interrupted);
    return handler != NULL;
}

Addr stacks_switch(GuestStack *stack, Addr sp)
{
    Addr its_sp = stack_lowest(stack);
    if (has_interrupted(thread->current, stack)) {
        // A handler that jumps into the code that it interrupted can never be returned from.
        while (thread->current != stack) {
            GuestStack *interrupted = suspended_find(thread->current->interrupted);
            stacks_finish();
            stacks_resume(interrupted);
        }
    } else {
        unlist(stack); // so that it is not displaced
        stacks_leave(sp);
        run(stack);
    }
    stacks_take_load();
    return its_sp;
}
