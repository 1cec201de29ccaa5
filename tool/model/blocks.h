// SPDX-License-Identifier: GPL-2.0-or-later
// A Block is a straight run of instructions in one function, which all execute or none does.
// It says what they cost and where they come from, and reserves slots in the counters of every
// context of its function. Blocks outlive translations: the same code finds the same Block.
#ifndef ARCGRIND_MODEL_BLOCKS_H
#define ARCGRIND_MODEL_BLOCKS_H

#include "events.h"
#include "tool/base/options.h"
#include "tool/symbols/functions.h"

typedef struct Block Block;

typedef struct {
    Position position;
    UChar length;
    // By event index. Ir is 0 in the part of an instruction that follows its own side exit.
    // The array is longer than needed, so that it fills the struct.
    UChar counts[MAX_STATIC_EVENTS | 3];
} Instruction;

_Static_assert(sizeof(Instruction) == offsetof(Instruction, counts) + (MAX_STATIC_EVENTS | 3),
               "instructions are compared as bytes, so they have no padding");

// A block's accesses come before its other probes, and the simpler kinds of them are listed first.
typedef enum {
    PROBE_FETCH,
    PROBE_READ,
    PROBE_WRITE,
    PROBE_GUARDED_READ,
    PROBE_GUARDED_WRITE,
    PROBE_BRANCH,
    PROBE_INDIRECT_BRANCH,
    PROBE_SYSCALL,
    PROBE_ALLOCATION,
    PROBE_KINDS
} ProbeKind;

enum { NO_BASE = 0 };

// A place that causes events which only running it can tell. They go to the block's dynamic counts.
typedef struct {
    const Block *block;
    const EventSet *events;
    // The address of the data or the instruction, less the block's `base`th computed address.
    Addr offset;
    UShort base, first_count, ordinal, size;
    UChar instruction, kind;
} Probe;

enum {
    BLOCK_HAS_SIDE_EXIT = 1,
    BLOCK_COUNTS_PASSES = 2, // how often the side exit is not taken, in the slot after its count
    BLOCK_TRANSFERS = 4, // may leave the function, and so caches an arc; a record may follow that
    BLOCK_CALLS = 8
};

struct Block {
    VgHashNode node;
    Block *sibling;
    Function *function;
    Range code;
    // Where it continues within its function, with and without the side exit; otherwise 0.
    Addr side_target, next_target;
    Probe *probes;
    const struct ScopePart *scopes; // kept by block_scopes.c
    UInt slot, arc_slot, dynamic_slot;
    UShort instruction_count, probe_count, dynamic_size, flags;
    Instruction instructions[];
};

static inline SizeT block_size(SizeT instructions)
{
    return sizeof(Block) + instructions * sizeof(Instruction);
}

// The draft gives the function, code, targets, flags, instructions and probes.
// This may move the function's counters, so generated code must not be running.
const Block *blocks_intern(Block *draft);
// Stands for a call or a jump that was not seen to run. It has no counters.
const Block *blocks_site(Function *function, Addr address);
UInt blocks_count(void);

// Adds the static cost of running the instruction so many times.
static inline void instruction_add_cost(const Instruction *instruction, ULong times, ULong *cost)
{
    for (UInt i = 0; i < events.static_count; i++)
        cost[i] += times * instruction->counts[i];
}

static inline void block_add_cost(const Block *block, ULong times, ULong *cost)
{
    for (UInt i = 0; i < block->instruction_count; i++)
        instruction_add_cost(&block->instructions[i], times, cost);
}

// The first of this kind, or NULL.
static inline const Probe *block_probe(const Block *block, ProbeKind kind)
{
    for (UInt i = 0; i < block->probe_count; i++)
        if (block->probes[i].kind == kind)
            return &block->probes[i];
    return NULL;
}

// The instruction that leaves the block.
static inline const Instruction *block_last(const Block *block)
{
    return &block->instructions[block->instruction_count - 1];
}

static inline Scope *block_last_scope(const Block *block)
{
    return position_place(block_last(block)->position)->scope;
}

// Those that stay in its function. Entries into inlined code are inferred from them.
static inline Bool block_counts_computed_jumps(const Block *block)
{
    return options.collect_jumps || block_last_scope(block);
}

static inline Bool block_has_inlined_code(const Block *block)
{
    for (UInt i = 0; i < block->instruction_count; i++)
        if (position_place(block->instructions[i].position)->scope)
            return True;
    return False;
}

static inline Addr block_last_address(const Block *block)
{
    return block->code.end - block_last(block)->length;
}

#endif
