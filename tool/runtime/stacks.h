// SPDX-License-Identifier: GPL-2.0-or-later
// The program's stacks, of threads, fibers and signal handlers: which of them runs, and how they
// are started, left, resumed, moved and reclaimed. classify.h decides which of these is due, and
// docs/stacks.md defines the terms.
#ifndef ARCGRIND_RUNTIME_STACKS_H
#define ARCGRIND_RUNTIME_STACKS_H

#include "tool/runtime/call_chains.h"
#include "tool/runtime/suspended.h"

// A thread, as its stacks see it.
typedef struct {
    ThreadSettings settings;
    GuestStack *own;     // the first that it ran, which is never taken for abandoned
    GuestStack *current; // the one that it runs, or will when it is selected; or NULL
} StackThread;

struct GuestStack {
    CallStack calls;
    Addr sp_before_load;    // set by a load of the stack pointer, and cleared by the next transfer
    XArray *piece_starts;   // one for each FRAME_NEW_PIECE, or NULL
    Suspension suspension;  // while it is no thread's current stack
    Suspension interrupted; // of the stack that this handler's signal interrupted
    StackThread *owner;     // the thread whose own stack it is, or NULL
    ListLink link;
    Bool has_displaced_others; // from the memory where it now lies
    Bool has_stand_in_root;    // its root is only where control turned up, not where it began
};

// The frames from `first` up to `end`, which lie in one stretch of memory from `lowest` upwards.
typedef struct {
    Word first, end;
    Addr lowest;
} Piece;

Word stack_piece_count(const GuestStack *stack);
// Piece 0 holds the root. The last piece's lowest address is the stack pointer, which is passed in.
Piece stack_piece(const GuestStack *stack, Word index, Addr sp);
// Of a suspended stack.
Addr stack_lowest(const GuestStack *stack);

// Makes the thread's current stack, if it has one, the running one. The thread may be NULL.
void stacks_select_thread(StackThread *next);
const StackThread *stacks_thread(void);
GuestStack *stacks_running(void); // or NULL
// Frees the current stack of a thread that is not selected, without the triggers of its calls.
void stacks_forget_thread(StackThread *ended);

// These need a selected thread with no running stack.
void stacks_start(Bool starts_inside, Suspension interrupted);
void stacks_resume(GuestStack *stack);

// These end the running stack's turn. In all that follows, `sp` is the last stack pointer that
// the running stack had, or 0 if that is unknown.
void stacks_finish(void);
void stacks_leave(Addr sp);
Suspension stacks_interrupt(Addr sp);
// Leaves the running stack for a suspended one, and returns that one's `sp`.
Addr stacks_switch(GuestStack *stack, Addr sp);

// These act on the running stack.
void stacks_note_load(Addr sp_before_load);
Addr stacks_take_load(void);
// The top frame has just been pushed, with FRAME_NEW_PIECE.
void stacks_start_piece(Addr sp);
// The piece that holds the frame at this index now lies so many bytes higher.
void stacks_move_piece(Word frame, Word distance);
// Makes each piece that starts above this depth a suspended stack of its own.
void stacks_split(Word depth, Addr sp);
// Closes the calls above this depth.
void stacks_unwind(Word depth);
// The calls above this depth are about to be closed, but a copy of them may come back.
void stacks_remember_above(Word depth);
void stacks_mark_stand_in_root(void);

void stacks_drop_suspended(Range memory);
// As call_chains_find(), among the chains of all stacks that have been left.
const CallChain *stacks_find_chain(Addr address, Addr sp);

#endif
