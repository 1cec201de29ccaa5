// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/instructions.h"

#include "tool/direct/faults.h"

enum { MODE_AND_RM = 0xC7, RM_HAS_SIB = 4, SIB_OF_NOTHING = 0x25, MODE_WITH_BYTE = 0x40 };

static struct {
    const Block *block;
    Bool is_counted;
    UInt lent, changed; // changed ones have yet to be stored
    Bool has_counters, has_stored_counters;
} state;

void instructions_begin(const Block *block)
{
    tl_assert(!state.lent);
    state =
        (__typeof__(state)){block, .has_counters = True, .has_stored_counters = options.cache_sim};
}

void instructions_note_counted(void)
{
    state.is_counted = True;
}

Bool instructions_are_counted(void)
{
    return state.is_counted;
}

void instructions_may_fault(const Step *step, Int borrowed)
{
    faults_note(state.block, step->address,
                (FaultState){.has_r10 = state.lent >> R10 & 1,
                             .has_r11 = state.lent >> R11 & 1,
                             .is_counted = state.is_counted,
                             .borrowed = borrowed});
}

static void give_up_counters(void)
{
    if (!state.has_stored_counters)
        store(variable(&machine.counters), COUNTERS);
    state.has_stored_counters = True;
    state.has_counters = False;
}

void instructions_lend(UInt registers)
{
    UInt missing = registers & TAKEN_REGISTERS & ~state.lent;
    if (missing & 1 << R11)
        give_up_counters();
    for (Reg reg = R10; missing && reg <= R11; reg++)
        if (missing & 1 << reg)
            restore_register(reg);
    state.lent |= missing;
}

static void store_changed(UInt registers)
{
    for (Reg reg = R10; state.changed && reg <= R11; reg++)
        if (state.changed & registers & 1 << reg)
            save_register(reg);
    state.changed &= ~registers;
    state.lent &= ~registers;
}

void instructions_free(UInt registers)
{
    store_changed(registers);
    if (registers & 1 << R11)
        give_up_counters();
}

void instructions_reclaim(void)
{
    store_changed(TAKEN_REGISTERS);
    if (!state.has_counters)
        load(COUNTERS, variable(&machine.counters));
    state.has_counters = True;
}

// An operand that is relative to RIP ignores REX.X and REX.B, but the one that replaces it does
// not.
static void clear_extensions(Code *prefix)
{
    enum { REX_X_AND_B = 3, LONG_VEX = 0xC4, INVERTED_X_AND_B = 0x60 };
    if ((*prefix & 0xF0) == 0x40)
        *prefix &= ~REX_X_AND_B;
    else if (*prefix == LONG_VEX)
        prefix[1] |= INVERTED_X_AND_B;
}

// Copies are too far from the program for such an operand to reach.
//
//     OPERATION [ADDRESS]
//     or:  mov [own.reg], reg;  mov reg, ADDRESS;  OPERATION [reg + 0];  mov reg, [own.reg]
static void copy_with_absolute_address(const Step *step)
{
    const Decoded *decoded = &step->decoded;
    const UChar *bytes = (const UChar *)step->address;
    Addr operand = step_end(step) + decoded->distance;
    Int borrowed = NO_REG;
    if (!is_low(operand)) {
        for (borrowed = RBP; decoded->registers & 1 << borrowed;)
            borrowed++;
        save_register(borrowed);
        load_constant(borrowed, operand);
    }
    if (decoded->may_fault)
        instructions_may_fault(step, borrowed);
    clear_extensions(code_append(bytes, decoded->modrm_at) + decoded->rex_at);
    UInt reg_field = bytes[decoded->modrm_at] & ~MODE_AND_RM;
    if (borrowed == NO_REG) {
        code_byte(reg_field | RM_HAS_SIB);
        code_byte(SIB_OF_NOTHING);
        code_word(operand);
    } else {
        code_byte(reg_field | MODE_WITH_BYTE | borrowed);
        code_byte(0);
    }
    code_append(bytes + decoded->operand_end, decoded->length - decoded->operand_end);
    if (borrowed != NO_REG)
        restore_register(borrowed);
}

void instructions_copy(const Step *step)
{
    const Decoded *decoded = &step->decoded;
    UInt written = step->writes & TAKEN_REGISTERS;
    instructions_lend(step->reads);
    if (written & 1 << R11)
        give_up_counters();
    if (decoded->is_rip_relative) {
        copy_with_absolute_address(step);
    } else {
        if (decoded->may_fault)
            instructions_may_fault(step, NO_REG);
        code_append((const void *)step->address, decoded->length);
    }
    state.lent |= written;
    state.changed |= written;
}

// Turns the operand into that of `mov r10, operand`.
static void load_operand(const Step *step)
{
    enum { REX_W_AND_R = 0x4C, REX_X_AND_B = 3 };
    const Decoded *decoded = &step->decoded;
    const UChar *modrm = (const UChar *)step->address + decoded->modrm_at;
    if (decoded->has_short_address)
        code_byte(0x67);
    code_byte(REX_W_AND_R | (decoded->rex & REX_X_AND_B));
    code_byte(0x8B);
    code_byte((*modrm & MODE_AND_RM) | (R10 & 7) << 3);
    code_append(modrm + 1, decoded->length - decoded->modrm_at - 1);
}

void instructions_load_target(const Step *step, Addr slot)
{
    const Decoded *decoded = &step->decoded;
    Bool is_fixed = slot || decoded->is_rip_relative;
    Addr place = slot ? slot : step_end(step) + decoded->distance;
    instructions_lend(step->reads);
    store_changed(TAKEN_REGISTERS);
    if (is_fixed && !is_low(place))
        load_constant(R10, place);
    if (is_fixed || decoded->has_memory_operand)
        instructions_may_fault(step, NO_REG);
    if (decoded->uses_fs && !slot)
        code_byte(0x64);
    if (is_fixed)
        load(R10, is_low(place) ? variable((const void *)place) : at(R10, 0));
    else
        load_operand(step);
    store(variable(&machine.target), R10);
    instructions_reclaim();
}
