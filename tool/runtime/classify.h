// SPDX-License-Identifier: GPL-2.0-or-later
// Decides what a transfer of control means, by a list of rules that docs/stacks.md explains.
// Nothing here changes a stack or a count: transfer.h applies the verdict.
#ifndef ARCGRIND_RUNTIME_CLASSIFY_H
#define ARCGRIND_RUNTIME_CLASSIFY_H

#include "tool/runtime/stacks.h"

enum { LARGEST_ADJUSTMENT = 0xFFFF }; // of the stack pointer by a return: what `ret N` can pop

typedef enum {
    BY_CALL = 1,
    BY_DIRECT_JUMP = 2,
    BY_COMPUTED_JUMP = 4,
    BY_RETURN = 8,
    BY_SIGNAL_RETURN = 16, // a handler has changed the stack pointer that it returns to
    BY_ARRIVAL = 32        // a block has found that it is not the top frame's
} TransferKind;

typedef struct {
    TransferKind kind;
    const Block *site; // NULL if generated code has not seen it leave
    Addr target, sp;   // the stack pointer is the one at the target
    // The rest is the state before it.
    Addr sp_before_load; // or 0 if the stack pointer has not been loaded since the last transfer
    Bool may_lack_calls; // instrumentation has been off
} Transfer;

typedef enum {
    GO_ON,             // on `stack`, with `depth` of its frames
    GO_ON_IN_CHAIN,    // on a new stack with the calls of `chain`
    GO_ON_IN_NEW_ROOT, // the root has ended, and the stack is still in use
    CALL_ON_NEW_PIECE, // from the running activation, in other memory
    CALL_BY_HANDLER,   // from the interrupted instruction
    CORRECT_CALLEE,    // the last call has led to another function than it seemed to
    REBUILD_STACK,     // the running stack lacks calls
    START_STACK
} Action;

// A call goes on where its site is, and is then made from there.
typedef struct {
    Action action;
    GuestStack *stack;
    Word depth;
    Bool is_return; // from the call just above `depth`
    Word distance;  // by which the piece that goes on has been moved
    const CallChain *chain;
    const HChar *rule; // the name of the one that decided
} Verdict;

Verdict classify(const Transfer *transfer);
// Whether the transfer may lead onto a stack that was copied over another.
Bool transfer_is_doubtful(const Transfer *transfer);

// What a load of the stack pointer may free, going by the instructions around it.
typedef enum { FREES_NOTHING, FREES_VARIABLES, FREES_FRAME, FREES_ARGUMENTS } SpLoad;

// Whether the load does no more than that, and so cannot mean a change of stack.
Bool load_only_frees(SpLoad load, const Frame *top, Addr old_sp, Addr new_sp);

#endif
