// SPDX-License-Identifier: GPL-2.0-or-later
// The first pass over a superblock: its blocks, how each of them leaves, and what else has to be
// noted when it runs. Both back ends read it, instrument.c to emit IR and tool/direct to emit a
// copy, so they count alike. An outline lasts as long as the IR that it was made from.
#ifndef ARCGRIND_INSTRUMENT_OUTLINE_H
#define ARCGRIND_INSTRUMENT_OUTLINE_H

#include "tool/instrument/plt_stubs.h"
#include "tool/instrument/stack_pointer.h"
#include "tool/model/blocks.h"

typedef enum {
    LEAVES_NOT,     // it stays in its function, or the core takes over
    LEAVES_BY_JUMP, // to a fixed address outside its function
    LEAVES_IF_FAR,  // an indirect jump
    LEAVES_BY_CALL,
    LEAVES_BY_RETURN
} Leaving;

// What a probe needs from the running code.
typedef struct {
    IRExpr *address;            // of an access
    IRExpr *guard;              // of a guarded access
    IRExpr *condition, *target; // of a branch, and of an indirect one
    Bool is_inverted;           // the branch is taken when its condition is false
} ProbeInput;

// The statements from `first` to `end` belong to the run, and cost is counted before `counted`.
// That statement is the side exit, if there is one.
typedef struct {
    const Block *block;
    Int first, counted, end;
    const ProbeInput *inputs;
    IRExpr **bases; // from which the probes' addresses are offsets, from NO_BASE + 1 on
    UInt base_count;
    Range region; // a jump within it needs no helper
    Bool checks_function;
    Leaving side, next;
    IRExpr *next_address; // NULL if the next run goes on with the same instruction
} Run;

typedef struct {
    Run *runs;
    UInt run_count;
    Int first, end; // the statements before the first and from the end on cost nothing
    AppendedStub stub;
    LoadOfSp load_of_sp;
} Outline;

// What the IR itself does not tell.
typedef struct {
    Function *origin; // the running function, if there is one
    Bool is_redirected;
    const Bool *counted_loads; // by the temporary that they set; NULL if all count
} Setting;

// This appends a PLT stub to `in`, if it goes to one. The IR has to be flat only if memory accesses
// are counted. New blocks may move their function's counters.
Outline outline_superblock(IRSB *in, const Setting *setting);

#endif
