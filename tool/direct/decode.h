// SPDX-License-Identifier: GPL-2.0-or-later
// Decodes as much of an amd64 instruction as copying it takes, and decides whether it may be.
//
// Only listed instructions may. The list leaves out whatever touches state that VEX keeps in its
// own way (x87, MMX, GS, and the flags that are not arithmetic), or asks the system. Whether an
// instruction exists at all is for VEX to say.
#ifndef ARCGRIND_DIRECT_DECODE_H
#define ARCGRIND_DIRECT_DECODE_H

#include "global.h"

enum { LONGEST_INSTRUCTION = 15 };

typedef enum {
    FLOW_ON,
    FLOW_BRANCH,
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_COMPUTED_JUMP,
    FLOW_COMPUTED_CALL,
    FLOW_RETURN
} Flow;

// STACK_LEAVE reads where RBP points.
typedef enum { STACK_UNUSED, STACK_PUSH, STACK_POP, STACK_LEAVE } StackUse;

// What an instruction does with the six arithmetic flags. To change only some is to pass them on.
typedef enum { FLAGS_PASSED_ON, FLAGS_READ, FLAGS_REPLACED } FlagsUse;

typedef enum {
    NO_STRING,
    STRING_MOVE,
    STRING_COMPARE,
    STRING_STORE,
    STRING_LOAD,
    STRING_SCAN
} StringUse;

// An x87 instruction touches nothing of the processor but that unit, general registers and these.
typedef enum { NO_X87, X87_WITHOUT_FLAGS, X87_WITH_FLAGS } X87Use;

typedef struct {
    Bool can_be_copied;
    UInt length;
    Flow flow;
    UInt condition;   // of a branch, or of a comparison that repeats, as an opcode has it
    Bool tests_rcx;   // a branch that has only a short form: LOOP or JRCXZ
    Int distance;     // the displacement of an operand or a fixed target, or what a return pops
    UInt rex_at;      // after the legacy prefixes
    UInt modrm_at;    // 0 if it has no ModRM byte
    UInt operand_end; // after the ModRM byte, the SIB byte and the displacement
    UInt rex;         // the bits W, R, X and B, wherever the encoding has them
    Bool is_rip_relative, uses_fs, has_short_address, has_memory_operand;
    // A bit for each register number in the encoding, even if it means a vector register there.
    UInt registers;
    FlagsUse flags_use;
    Bool may_fault;
    StringUse string_use;
    Bool repeats;
    X87Use x87_use;

    // For the cache simulator.
    Bool only_compares;     // it sets all flags and changes nothing else
    Bool has_plain_address; // it accesses base + (index << scale_bits) + distance
    Bool tests_register_bit;
    Int base, index; // register numbers, or -1
    UInt scale_bits;
    UInt split_size; // of an operand that VEX loads in several parts; otherwise 0
    StackUse stack_use;
    Int moved, moves_by; // a register to which it adds a small constant, unless that is 0
} Decoded;

enum { DECODER_REACH = 2 * LONGEST_INSTRUCTION + 1 };

// Reads up to DECODER_REACH bytes. Of an instruction that cannot be copied, it tells at most where
// its operand is, and its use of the x87 unit.
void decode_instruction(const UChar *bytes, Decoded *decoded);

#endif
