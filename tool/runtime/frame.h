// SPDX-License-Identifier: GPL-2.0-or-later
// An open call on a shadow stack. callstack.h has the stacks themselves.
#ifndef ARCGRIND_RUNTIME_FRAME_H
#define ARCGRIND_RUNTIME_FRAME_H

#include "tool/model/arcs.h"

enum {
    // These describe the call, and stay with it when it is moved to another stack.
    FRAME_TAIL = 1,               // entered by a jump: it returns together with the frame below
    FRAME_ROOT = 2,               // has no caller
    FRAME_NEW_PIECE = 4,          // called after the stack pointer was moved to other memory
    FRAME_RESOLVER = 8,           // the dynamic linker, entered from a PLT stub
    FRAME_RETURNS_ELSEWHERE = 16, // its return address lies outside its caller's function
    FRAME_COUNTED = 32,           // an earlier frame has counted this call
    FRAME_ALLOCATING = 1 << 15,   // see heap.h
    FRAME_CALL_FLAGS = 63 | FRAME_ALLOCATING,

    FRAME_TRIGGERED = 64,  // the outermost call of a function that an option names
    FRAME_OUTDATED = 128,  // it and the frames below are older than the last callstack_refresh()
    FRAME_SUSPENDED = 256, // was there when the stack was last suspended
    FRAME_CHECK_CALLERS = 512, // another stack may have been copied over its callers
    FRAME_TIMED = 1024,        // see call_times.h
    FRAME_SYNCS = 2048         // see timeline_sync.h
};

typedef struct Frame {
    Addr sp;        // the stack pointer once the call has returned
    Addr return_to; // or 0 if unknown; both are shared by a chain of tail calls
    UWord flags;
    Arc *arc;
    Context *context; // the arc's callee, or an idle one while collection is off
    // Only with FRAME_TAIL: how many frames of its chain lie below it, and a mark of callstack.c's.
    UInt chain_place, chain_mark;
    // Only with stacks: see paths.h.
    PathNode *path;  // NULL if the call is provisional
    Context *twin;   // of the arc's callee, or that itself
    ULong entered[]; // the clock
} Frame;

ALWAYS_INLINE Frame *frame_offset(const Frame *frame, Word frames, UInt event_count)
{
    return (Frame *)((const HChar *)frame +
                     frames * (Word)(sizeof(Frame) + event_count * sizeof(ULong)));
}

static inline Frame *frame_below(const Frame *frame)
{
    return frame_offset(frame, -1, events.count);
}

static inline Function *frame_function(const Frame *frame)
{
    return frame->context->key.function;
}

// The context in which the frame's blocks count.
static inline Context *frame_counting(const Frame *frame)
{
    return options.has_paths && frame->context->key.profile ? frame->twin : frame->context;
}

static inline UInt frame_chain_place(const Frame *frame)
{
    return frame->flags & FRAME_TAIL ? frame->chain_place : 0;
}

// The frame that began the chain of tail calls.
static inline Frame *frame_head(const Frame *frame)
{
    return frame_offset(frame, -(Word)frame_chain_place(frame), events.count);
}

// Fills in what a tail call's frame shares with the one below.
ALWAYS_INLINE void frame_join_chain(Frame *frame, const Frame *below)
{
    frame->chain_place = frame_chain_place(below) + 1;
    frame->chain_mark = 0;
}

#endif
