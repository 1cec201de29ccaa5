// SPDX-License-Identifier: GPL-2.0-or-later
// Follows the result of a call through the next few instructions, into registers and into memory.
// Only amd64's commonest instructions are known, and any other ends the search.
#ifndef ARCGRIND_DEBUGINFO_RESULT_FLOW_H
#define ARCGRIND_DEBUGINFO_RESULT_FLOW_H

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_FLOW_STEPS = 16 };

// Registers go by DWARF's numbers.
typedef struct {
    enum { NO_OPERAND, AT_ADDRESS, AT_REGISTER } kind;
    unsigned base;
    int64_t offset;
} MemoryOperand;

// One instruction.
typedef struct {
    uint64_t address;
    MemoryOperand store;       // where it stores the result
    MemoryOperand base_source; // where the base of that was loaded from, if that has been seen
    uint32_t holders;          // a bit for each register that has the result before it runs
    bool returns_result;
} FlowStep;

// Returns how many steps it has filled in, which is at least the one at `after_call`.
unsigned result_flow_follow(Elf *image, uint64_t after_call, FlowStep steps[MOST_FLOW_STEPS]);

#endif
