// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/assembler.h"

static Bool fits_byte(Word value)
{
    return value == (Char)value;
}

static void encode_memory(UInt reg, Operand memory)
{
    enum { HAS_SIB = 4, NO_INDEX = 4, NO_BASE = 5 };
    if (memory.base == CACHE_ORIGIN) {
        code_byte((reg & 7) << 3 | NO_BASE);
        code_word(memory.offset - code_offset(code_here() + sizeof(Int)));
        return;
    }
    Bool has_base = memory.base != NO_REG;
    UInt base = has_base ? memory.base & 7 : NO_BASE;
    UInt mode = !has_base || (!memory.offset && base != NO_BASE) ? 0
                : fits_byte(memory.offset)                       ? 1
                                                                 : 2;
    Bool has_sib = !has_base || memory.index != NO_REG || base == HAS_SIB;
    code_byte(mode << 6 | (reg & 7) << 3 | (has_sib ? HAS_SIB : base));
    if (has_sib)
        code_byte(memory.scale_bits << 6 |
                  (memory.index == NO_REG ? NO_INDEX : memory.index & 7) << 3 | base);
    if (mode == 1)
        code_byte(memory.offset);
    else if (mode == 2 || !has_base)
        code_word(memory.offset);
}

static void encode_operand(UInt reg, Operand operand)
{
    if (operand.is_memory)
        encode_memory(reg, operand);
    else
        code_byte(0xC0 | (reg & 7) << 3 | (operand.base & 7));
}

static void encode_rex(Width width, Int reg, Int index, Int base)
{
    UInt rex = width << 3 | (reg >= R8) << 2 | (index >= R8) << 1 | (base >= R8);
    if (rex)
        code_byte(0x40 | rex);
}

void encode(Width width, UInt opcode, UInt reg, Operand operand)
{
    encode_rex(width, (Int)reg, operand.index, operand.base);
    if (opcode >> 8)
        code_byte(opcode >> 8);
    code_byte(opcode);
    encode_operand(reg, operand);
}

// An operand that is relative to the program counter goes by the end of the whole instruction.
void encode_with(Width width, UInt opcode, UInt reg, Operand operand, UInt size, Word immediate)
{
    encode(width, opcode, reg,
           operand.base == CACHE_ORIGIN ? moved_by(operand, -(Word)size) : operand);
    if (size == 1)
        code_byte(immediate);
    else
        code_word(immediate);
}

static void encode_with_register(Width width, UInt opcode, Reg reg)
{
    encode_rex(width, NO_REG, NO_REG, reg);
    code_byte(opcode | (reg & 7));
}

void load(Reg to, Operand from)
{
    encode(WORD64, 0x8B, to, from);
}

void load32(Reg to, Operand from)
{
    encode(WORD32, 0x8B, to, from);
}

void load_low_8(Reg to, Operand from)
{
    encode(WORD32, 0x0FB6, to, from);
}

void load_low_16(Reg to, Operand from)
{
    encode(WORD32, 0x0FB7, to, from);
}

void load_address(Reg to, Operand memory)
{
    encode(WORD64, 0x8D, to, memory);
}

void load_constant(Reg to, ULong value)
{
    Width width = value >> 32 ? WORD64 : WORD32;
    encode_with_register(width, 0xB8, to);
    code_append(&value, width == WORD64 ? 8 : 4);
}

void store(Operand to, Reg from)
{
    encode(WORD64, 0x89, from, to);
}

void store32(Operand to, Reg from)
{
    encode(WORD32, 0x89, from, to);
}

void store_constant(Width width, Operand to, Addr low_value)
{
    tl_assert(is_low(low_value));
    encode_with(width, 0xC7, 0, to, 4, (Word)low_value);
}

void set_if(Condition condition, Operand byte)
{
    encode(WORD32, 0x0F90 | condition, 0, byte);
}

void push(Reg from)
{
    encode_with_register(WORD32, 0x50, from);
}

void push_constant(UInt value)
{
    code_byte(fits_byte(value) ? 0x6A : 0x68);
    code_append(&value, fits_byte(value) ? 1 : sizeof value);
}

void push_from(Operand memory)
{
    encode(WORD32, 0xFF, 6, memory);
}

void pop(Reg to)
{
    encode_with_register(WORD32, 0x58, to);
}

void arithmetic(Width width, Arithmetic operation, Reg to, Operand from)
{
    encode(width, operation << 3 | 3, to, from);
}

void arithmetic_with(Width width, Arithmetic operation, Operand to, Word low_value)
{
    tl_assert(low_value == (Int)low_value);
    Bool is_short = fits_byte(low_value);
    encode_with(width, is_short ? 0x83 : 0x81, operation, to, is_short ? 1 : 4, low_value);
}

void shift_right32(Reg value, UInt bits)
{
    encode_with(WORD32, 0xC1, 5, in(value), 1, bits);
}

void multiply32(Reg to, Operand from, Int factor)
{
    encode_with(WORD32, 0x69, to, from, 4, factor);
}

void add_to(Operand to, Reg from)
{
    encode(WORD64, ADD << 3 | 1, from, to);
}

// On Intel's processors, INC and DEC of memory take one operation more.
void increment(Width width, Operand place)
{
    arithmetic_with(width, ADD, place, 1);
}

void decrement(Width width, Operand place)
{
    arithmetic_with(width, SUBTRACT, place, 1);
}

void test(Width width, Reg value)
{
    encode(width, 0x85, value, in(value));
}

void compare_byte(Operand place, Char value)
{
    encode_with(WORD32, 0x80, COMPARE, place, 1, value);
}

void test_bits(Operand place, UChar bits)
{
    encode_with(WORD32, 0xF6, 0, place, 1, bits);
}

void mmx_load(Mmx to, Operand from)
{
    if (from.is_memory)
        encode(WORD32, 0x0F6F, to, from);
    else
        encode(WORD64, 0x0F6E, to, from);
}

void mmx_store(Operand to, Mmx from)
{
    if (to.is_memory)
        encode(WORD32, 0x0F7F, from, to);
    else
        encode(WORD64, 0x0F7E, from, to);
}

void mmx_copy(Mmx to, Mmx from)
{
    encode(WORD32, 0x0F6F, to, in(from));
}

void mmx_arithmetic(MmxArithmetic operation, Mmx to, Operand from)
{
    encode(WORD32, 0x0F00 | operation, to, from);
}

void mmx_shift_right(Mmx value, UInt bits)
{
    encode_with(WORD32, 0x0F73, 2, in(value), 1, bits);
}

void mmx_top_16(Reg to, Mmx from)
{
    encode_with(WORD32, 0x0FC5, to, in(from), 1, 3);
}

// With the long VEX prefix, whose register numbers are inverted.
static void encode_vector(UInt opcode, UInt size, UInt vector, UInt second, Operand operand)
{
    code_byte(0xC4);
    code_byte((vector < 8) << 7 | (operand.index < R8) << 6 | (operand.base < R8) << 5 | 1);
    code_byte((~second & 0xF) << 3 | (size == 32) << 2);
    code_byte(opcode);
    encode_operand(vector, operand);
}

void rotate_right32(Reg to, Reg from, UInt bits)
{
    code_byte(0xC4);
    code_byte((to < R8) << 7 | 1 << 6 | (from < R8) << 5 | 3);
    LITERALLY("\x7B\xF0");
    encode_operand(to, in(from));
    code_byte(bits);
}

void vector_load(UInt size, UInt to, Operand memory)
{
    encode_vector(0x10, size, to, 0, memory);
}

void vector_store(UInt size, Operand memory, UInt from)
{
    encode_vector(0x11, size, from, 0, memory);
}

void vector_or(UInt to, UInt from)
{
    encode_vector(0x56, 32, to, to, in(from));
}

void fill(Hole hole, const Code *target)
{
    tl_assert(code_reaches(target));
    Int distance = (Int)((Addr)target - (Addr)hole - sizeof distance);
    __builtin_memcpy(hole, &distance, sizeof distance);
}

const Code *hole_target(const Code *hole)
{
    Int distance;
    __builtin_memcpy(&distance, hole, sizeof distance);
    return hole + sizeof distance + distance;
}

static Hole add_hole(const Code *target)
{
    Hole hole = code_here();
    code_word(0);
    if (target)
        fill(hole, target);
    return hole;
}

Hole jump(const Code *target)
{
    code_byte(0xE9);
    return add_hole(target);
}

Hole jump_if(Condition condition, const Code *target)
{
    code_byte(0x0F);
    code_byte(0x80 | condition);
    return add_hole(target);
}

Hole call(const Code *target)
{
    code_byte(0xE8);
    return add_hole(target);
}

void jump_through(Operand target)
{
    encode(WORD32, 0xFF, 4, target);
}

void call_through(Operand target)
{
    encode(WORD32, 0xFF, 2, target);
}

void call_function(const void *function)
{
    load_constant(RAX, (Addr)function);
    call_through(in(RAX));
}

void emit_return(void)
{
    code_byte(0xC3);
}

Hole patch_with_jump(Code *place, const Code *target)
{
    *place = 0xE9;
    fill(place + 1, target);
    return place + 1;
}

static Code *skip_with(UInt opcode)
{
    code_byte(opcode);
    code_byte(0);
    return code_here();
}

Code *skip(void)
{
    return skip_with(0xEB);
}

Code *skip_if(Condition condition)
{
    return skip_with(0x70 | condition);
}

Code *skip_if_rcx_is_zero(void)
{
    return skip_with(0xE3);
}

static void aim_skip(Code *skipped, const Code *target)
{
    tl_assert(fits_byte(target - skipped));
    skipped[-1] = target - skipped;
}

void skip_ends(Code *skipped)
{
    aim_skip(skipped, code_here());
}

void skip_back_if_rcx_is_zero(const Code *target)
{
    aim_skip(skip_if_rcx_is_zero(), target);
}
