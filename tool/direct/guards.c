// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/guards.h"

#include "tool/direct/gates.h"

static Operand constant(ULong value)
{
    return nearby(code_add_data(&value, sizeof value));
}

//     mov r10, rcx;  movq rcx, mm6;  jrcxz 1f;  mov rcx, r10;  turn to C;  1: mov rcx, r10
static void turn_to_c_unless_zero(Exit exit)
{
    Exit *record = code_add_data(&exit, sizeof exit);
    load(SCRATCH, in(RCX));
    mmx_store(in(RCX), MMX_SPARE);
    Code *if_zero = skip_if_rcx_is_zero();
    load(RCX, in(SCRATCH));
    gates_emit_exit(record, FLAGS_IN_PROCESSOR);
    skip_ends(if_zero);
    load(RCX, in(SCRATCH));
    record->hole = code_offset(code_here());
}

// Words are aligned, so that none reaches into another page.
//
//     for each word:  movq mm7, [WORD];  pand mm7, MASK;  pxor mm7, VALUE;  por mm6, mm7
void guards_emit_for_code(Range code)
{
    Addr first = VG_ROUNDDN(code.start, sizeof(ULong));
    load_constant(SCRATCH, first);
    for (Addr word = first; word < code.end; word += sizeof(ULong)) {
        ULong mask = ~0ULL;
        if (word < code.start)
            mask <<= 8 * (code.start - word);
        if (word + sizeof(ULong) > code.end)
            mask &= ~0ULL >> 8 * (word + sizeof(ULong) - code.end);
        Mmx difference = word == first ? MMX_SPARE : MMX_SCRATCH;
        mmx_load(difference, at(SCRATCH, (Word)(word - first)));
        if (~mask)
            mmx_arithmetic(MMX_AND, difference, constant(mask));
        mmx_arithmetic(MMX_XOR, difference, constant(*(const ULong *)word & mask));
        if (difference != MMX_SPARE)
            mmx_arithmetic(MMX_OR, MMX_SPARE, in(difference));
    }
    turn_to_c_unless_zero((Exit){EXIT_STALE, .target = code.start});
}

//     movq mm6, [r11 + FUNCTION_SLOT];  pxor mm6, FUNCTION
void guards_emit_for_function(const Block *block)
{
    mmx_load(MMX_SPARE, counter(FUNCTION_SLOT));
    mmx_arithmetic(MMX_XOR, MMX_SPARE, constant((Addr)block->function));
    turn_to_c_unless_zero((Exit){EXIT_OTHER_FUNCTION, .site = block});
}
