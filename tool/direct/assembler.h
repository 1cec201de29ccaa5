// SPDX-License-Identifier: GPL-2.0-or-later
// Emits the few amd64 instructions that surround copies. The destination comes first, and operands
// have 64 bits unless the name ends in 32. Only those from arithmetic() to test_bits() change
// the flags.
#ifndef ARCGRIND_DIRECT_ASSEMBLER_H
#define ARCGRIND_DIRECT_ASSEMBLER_H

#include "tool/direct/code_cache.h"

typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 } Reg;
typedef enum { MM0, MM1, MM2, MM3, MM4, MM5, MM6, MM7 } Mmx;
enum { REGISTER_COUNT = 16, NO_REG = -1, CACHE_ORIGIN = -2 };

typedef struct {
    Bool is_memory;
    Char base, index, scale_bits; // a register operand is its `base`
    Int offset;
} Operand;

// As a branch's opcode has them. The lowest bit negates.
typedef enum {
    OVERFLOW = 0,
    BELOW = 2,
    NOT_BELOW = 3,
    EQUAL = 4,
    NOT_EQUAL = 5,
    NOT_ABOVE = 6,
    ABOVE = 7,
    NEGATIVE = 8,
    NOT_NEGATIVE = 9,
    EVEN_PARITY = 10,
    LESS = 12
} Condition;
typedef enum { ADD = 0, OR = 1, AND = 4, SUBTRACT = 5, XOR = 6, COMPARE = 7 } Arithmetic;
typedef enum { WORD32, WORD64 } Width;
typedef enum {
    MMX_ADD = 0xD4,
    MMX_AND = 0xDB,
    MMX_OR = 0xEB,
    MMX_XOR = 0xEF,
    MMX_SUBTRACT = 0xFB
} MmxArithmetic;

// The distance of a jump or a call, which can be changed later.
typedef Code *Hole;

static inline Operand in(UInt number)
{
    return (Operand){False, (Char)number, NO_REG, 0, 0};
}

static inline Operand at(Reg base, Word offset)
{
    return (Operand){True, (Char)base, NO_REG, 0, (Int)offset};
}

#define FIELD_AT(base, type, field) at(base, offsetof(type, field))

static inline Operand indexed(Operand memory, Reg index, UInt scale_bits)
{
    memory.index = (Char)index;
    memory.scale_bits = (Char)scale_bits;
    return memory;
}

static inline Operand moved_by(Operand memory, Word distance)
{
    memory.offset += (Int)distance;
    return memory;
}

// A bit for each.
static inline UInt operand_registers(Operand memory)
{
    return (memory.base >= 0 ? 1U << memory.base : 0) |
           (memory.index >= 0 ? 1U << memory.index : 0);
}

static inline Bool is_low(Addr address)
{
    return address <= 0x7FFFFFFF;
}

// Memory that code_reaches(), such as the code cache itself.
static inline Operand nearby(const void *address)
{
    return (Operand){True, CACHE_ORIGIN, NO_REG, 0, code_offset(address)};
}

// A static variable of the tool's, or anything else whose address is low.
static inline Operand variable(const void *address)
{
    return (Operand){True, NO_REG, NO_REG, 0, (Int)(Addr)address};
}

// The general form: an opcode of one byte, or of 0F and one, with a ModRM operand.
void encode(Width width, UInt opcode, UInt reg, Operand operand);
// The same, followed by an immediate of 1 or 4 bytes.
void encode_with(Width width, UInt opcode, UInt reg, Operand operand, UInt size, Word immediate);
// An instruction without operands, as a string literal.
#define LITERALLY(bytes) code_append(bytes, sizeof(bytes) - 1)

void load(Reg to, Operand from);
void load32(Reg to, Operand from);
void load_low_8(Reg to, Operand from);
void load_low_16(Reg to, Operand from);
void load_address(Reg to, Operand memory);
void load_constant(Reg to, ULong value);
// With BMI2, which changes no flag.
void rotate_right32(Reg to, Reg from, UInt bits);
void store(Operand to, Reg from);
void store32(Operand to, Reg from);
void store_constant(Width width, Operand to, Addr low_value);
void set_if(Condition condition, Operand byte);
void push(Reg from);
void push_constant(UInt value); // with its sign extended
void push_from(Operand memory);
void pop(Reg to);

void arithmetic(Width width, Arithmetic operation, Reg to, Operand from);
void arithmetic_with(Width width, Arithmetic operation, Operand to, Word low_value);
void shift_right32(Reg value, UInt bits);
void multiply32(Reg to, Operand from, Int factor);
void add_to(Operand to, Reg from);
void increment(Width width, Operand place);
void decrement(Width width, Operand place);
void test(Width width, Reg value);
void compare_byte(Operand place, Char value);
void test_bits(Operand place, UChar bits);

void mmx_load(Mmx to, Operand from); // from memory or a general register
void mmx_store(Operand to, Mmx from);
void mmx_copy(Mmx to, Mmx from);
void mmx_arithmetic(MmxArithmetic operation, Mmx to,
                    Operand from); // from memory or an MMX register
void mmx_shift_right(Mmx value, UInt bits);
void mmx_top_16(Reg to, Mmx from);

// A load of 16 bytes clears the upper half.
void vector_load(UInt size, UInt to, Operand memory);
void vector_store(UInt size, Operand memory, UInt from);
void vector_or(UInt to, UInt from); // of 32 bytes

// The target may be NULL, if the hole is filled later.
Hole jump(const Code *target);
Hole jump_if(Condition condition, const Code *target);
Hole call(const Code *target);
void jump_through(Operand target);
void call_through(Operand target);
// This overwrites RAX.
void call_function(const void *function);
void emit_return(void);
void fill(Hole hole, const Code *target);
const Code *hole_target(const Code *hole);
// Overwrites five bytes.
Hole patch_with_jump(Code *place, const Code *target);

// These skip fewer than 128 bytes, to where skip_ends() is called.
Code *skip(void);
Code *skip_if(Condition condition);
Code *skip_if_rcx_is_zero(void);
void skip_ends(Code *skipped);
void skip_back_if_rcx_is_zero(const Code *target);

#endif
