// SPDX-License-Identifier: GPL-2.0-or-later
// The instructions that ran, in the order of their addresses. They are cut into routines: the
// machine code of one function, with all that was inlined into it. That takes no symbol table,
// since calls show where functions start.
#ifndef ARCGRIND_MODEL_CODE_H
#define ARCGRIND_MODEL_CODE_H

#include "model/call_costs.h"

typedef struct {
    Name object;
    uint64_t address;
} CodePlace;

typedef struct {
    CodePlace place;
    uint32_t function; // The innermost inlined one, or NO_FUNCTION if it did not run.
    uint32_t entered;  // The function that calls reach here, or NO_FUNCTION.
    uint32_t transfer; // The number of the first that it makes, plus one; or 0.
    Name file;
    uint64_t line;
    uint64_t costs[]; // Self, and then in calls.
} Instruction;

typedef struct {
    uint32_t instruction;
    uint32_t callee; // NO_FUNCTION for a jump.
    uint64_t target; // Of a jump.
} TransferKey;

// The real calls of one function, or the jumps to one address, that an instruction makes.
typedef struct {
    TransferKey key;
    uint32_t next; // Like Instruction's `transfer`.
    uint64_t count;
} Transfer;

typedef struct {
    uint32_t function;
    size_t first, end; // In `order`.
} Routine;

typedef struct {
    Map instructions, transfers;
    uint32_t *order; // The numbers of the instructions that ran.
    Routine *routines;
    size_t routine_count;
} Code;

// The profile must have kept the positions of instructions and lines.
Code code_build(const CallCosts *spent);
void code_free(Code *code);

static inline const Instruction *code_instruction(const Code *code, size_t index_in_order)
{
    return map_at(&code->instructions, code->order[index_in_order]);
}

// Takes an Instruction's `transfer` or a Transfer's `next`, and returns NULL for 0.
static inline const Transfer *code_transfer(const Code *code, uint32_t link)
{
    return link ? map_at(&code->transfers, link - 1) : NULL;
}

#endif
