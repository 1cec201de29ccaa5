// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/cache_checks.h"

#include "pub_tool_machine.h"
#include "tool/direct/addresses.h"
#include "tool/direct/clocks.h"
#include "tool/direct/instructions.h"
#include "tool/direct/light_events.h"
#include "tool/direct/live_flags.h"
#include "tool/instrument/line_checks.h"

// Vectors are often not aligned, and a call to C costs a copy more than it costs a translation.
enum { WIDEST_IN_ONE_CHECK = 8 };

struct CacheChecks {
    const Portion *portion;
    const Step *place; // before which the checks come; past the last if they come at the end
    BaseSources bases;
    UInt next_base;
    const LineCheck *first, *end;
};

// The first step from which on nothing touches memory, and which replaces the flags.
static const Step *place_for(const Portion *portion)
{
    const Step *place = portion->last + 1;
    Flow flow = portion->last->decoded.flow;
    if (portion_continues_instruction(portion) ||
        (flow != FLOW_COMPUTED_JUMP && (flow > FLOW_JUMP || !portion->next_address)))
        return place;
    for (const Step *step = portion->last; step >= portion->steps; step--) {
        const Decoded *decoded = &step->decoded;
        if (decoded->may_fault || !decoded->can_be_copied || decoded->tests_register_bit)
            break;
        if (decoded->flags_use == FLAGS_REPLACED)
            place = step;
    }
    return place;
}

CacheChecks *cache_checks_plan(const Portion *portion)
{
    static CacheChecks checks;
    static LineCheck lines[MOST_CHECKS_PER_PROBE * MOST_COPIED_PROBES];
    const Block *block = portion->block;
    if (!block->probe_count || !probe_is_access(block->probes))
        return NULL;
    checks.first = lines + portion->is_fetched;
    checks.end = lines + line_checks_of(block, WIDEST_IN_ONE_CHECK, lines);
    if (checks.first == checks.end)
        return NULL;
    checks.portion = portion;
    checks.place = place_for(portion);
    checks.next_base = NO_BASE + 1;
    addresses_find_bases(portion, checks.place, &checks.bases);
    return &checks;
}

// A base that is just a register needs no other.
static void note_base(UInt number, const BaseSource *source)
{
    Operand base = variable(&simulator.bases[number]), address = source->operand;
    instructions_lend(operand_registers(address));
    if (address.base != NO_REG && address.index == NO_REG && !address.offset && !source->adds_fs) {
        store(base, address.base);
        return;
    }
    instructions_free(1 << R10);
    load_address(R10, address);
    if (source->adds_fs) {
        mmx_load(MMX_SCRATCH, in(R10));
        mmx_arithmetic(MMX_ADD, MMX_SCRATCH, variable(&machine.fs_base));
        mmx_store(base, MMX_SCRATCH);
    } else {
        store(base, R10);
    }
}

// Puts in R10 the address that lies so far from a base.
static void load_offset(const BaseSources *bases, UInt number, Addr offset)
{
    const BaseSource *source = &bases->sources[number];
    if (number == NO_BASE) {
        load_constant(R10, offset);
    } else if (source->lasts) {
        load_address(R10, moved_by(source->later, (Word)offset));
    } else {
        load(R10, variable(&simulator.bases[number]));
        if (offset)
            load_address(R10, at(R10, (Word)offset));
    }
}

// These two return the slot.
static Operand check_fixed_address(const LineCheck *check, const Code *otherwise)
{
    UInt line_bits = check->cache->line_bits;
    Addr line = check->first >> line_bits << line_bits;
    Operand slot = variable(line_check_fixed_slot(check));
    if (is_low(line)) {
        arithmetic_with(WORD64, COMPARE, slot, (Word)line);
    } else {
        load_constant(R10, line);
        arithmetic(WORD64, COMPARE, R10, slot);
    }
    jump_if(NOT_EQUAL, otherwise);
    return slot;
}

static Bool has_bmi2(void)
{
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(NULL, &host);
    return (host.hwcaps & VEX_HWCAPS_AMD64_AVX2) && (host.hwcaps & VEX_HWCAPS_AMD64_BMI);
}

// The slot is the first byte's, and the last byte must be in that line too.
//
//     lea r10, [FIRST];  rorx r11d, r10d, LINE_BITS - 4;  and r11d, SLOTS
//     sub r10, [r11 + slots];  cmp r10, LINE_SIZE - SIZE;  ja otherwise
static Operand check_computed_address(const LineCheck *check, const BaseSources *bases,
                                      const Code *otherwise)
{
    UInt line_bits = check->cache->line_bits;
    Operand slot = at(R11, (Word)check->cache->slots);
    load_offset(bases, check->base, check->first);
    if (has_bmi2()) {
        rotate_right32(R11, R10, line_bits - FIRST_LEVEL_SLOT_BITS);
    } else {
        load32(R11, in(R10));
        shift_right32(R11, line_bits - FIRST_LEVEL_SLOT_BITS);
    }
    arithmetic_with(WORD32, AND, in(R11), (FIRST_LEVEL_SLOTS - 1) << FIRST_LEVEL_SLOT_BITS);
    arithmetic(WORD64, SUBTRACT, R10, slot);
    arithmetic_with(WORD64, COMPARE, in(R10),
                    (1L << line_bits) - 1 - (Word)(check->last - check->first));
    jump_if(ABOVE, otherwise);
    return slot;
}

// Only the lines of one set need different times, and neighbouring lines are in different sets.
// `since` is the first check of each cache that has had the present time, or NULL.
static void note_use(const LineCheck *check, Operand slot, const LineCheck *since[2])
{
    const FirstLevel *cache = check->cache;
    const LineCheck **first = &since[cache == &simulator.caches.d1];
    Word distance = *first ? (Word)(check->last - (*first)->first) : 0;
    Bool shares_set = *first && (!cache->set_mask || (*first)->base != check->base ||
                                 (UWord)distance >> cache->line_bits);
    if (shares_set || (!since[0] && !since[1])) {
        mmx_arithmetic(MMX_ADD, MMX_NOW, clocks_one());
        since[0] = since[1] = NULL;
    }
    *first = *first ? *first : check;
    mmx_store(moved_by(slot, offsetof(LineSlot, used_at)), MMX_NOW);
}

// Returns the jump that goes on after the probes.
static Hole call_simulator(const LineCheck *check, const BaseSources *bases)
{
    for (const Probe *probe = check->first_probe; probe <= check->last_probe; probe++) {
        load_offset(bases, probe->base, probe->offset);
        light_events_emit_access(probe);
    }
    return jump(NULL);
}

//     for each check:  compare the slot;  paddq mm5, ONE;  movq [slot + used_at], mm5
static void emit_checks(const CacheChecks *plan)
{
    _Static_assert(offsetof(LineSlot, start) == 0, "a slot's operand is that of its start");
    const LineCheck *end = plan->end;
    instructions_free(plan->bases.count > NO_BASE + 1 ? TAKEN_REGISTERS : 1 << R10);
    const LineCheck *since[2] = {NULL, NULL};
    for (const LineCheck *check = plan->first; check < end;) {
        code_select(COLD);
        const Code *otherwise = code_here();
        Hole done = call_simulator(check, &plan->bases);
        code_select(HOT);

        // If the second of two checks fails, it does no harm to simulate the first one's hit again.
        for (const Probe *first = check->first_probe; check < end && check->first_probe == first;
             check++) {
            Operand slot = check->base == NO_BASE
                               ? check_fixed_address(check, otherwise)
                               : check_computed_address(check, &plan->bases, otherwise);
            note_use(check, slot, since);
        }
        fill(done, code_here());
    }
}

void cache_checks_before(CacheChecks *checks, const Step *step)
{
    if (!checks)
        return;
    for (; checks->next_base < checks->bases.count; checks->next_base++) {
        const BaseSource *source = &checks->bases.sources[checks->next_base];
        if (source->step != step)
            break;
        if (!source->lasts)
            note_base(checks->next_base, source);
    }
    if (step == checks->place)
        emit_checks(checks);
}

static Bool needs_flags(const Portion *portion)
{
    return portion->side_address || flags_are_live(portion->next_address, BY_PROGRAM);
}

// If only the branch reads the flags, it is enough to keep its condition. A byte is set unless that
// holds, and this returns the value to compare the byte with, or -1 if that cannot bring it back.
static Int value_for_condition(const Portion *portion)
{
    const Decoded *branch = &portion->last->decoded;
    Condition condition = branch->condition & ~1U;
    if (branch->flow != FLOW_BRANCH || branch->tests_rcx || !portion->side_address ||
        condition == OVERFLOW || condition == EVEN_PARITY ||
        flags_are_live(step_end(portion->last) + branch->distance, BY_PROGRAM) ||
        flags_are_live(step_end(portion->last), BY_PROGRAM))
        return -1;
    return condition == BELOW || condition == NEGATIVE || condition == LESS;
}

//     setNCC [condition];  the checks;  cmp byte [condition], VALUE
static Bool emit_keeping_condition(const CacheChecks *checks)
{
    Int value = value_for_condition(checks->portion);
    if (value < 0)
        return False;
    set_if(checks->portion->last->decoded.condition | 1, variable(&machine.condition));
    emit_checks(checks);
    compare_byte(variable(&machine.condition), (Char)value);
    return True;
}

// To compare again before a branch is quicker than to keep the flags.
FlagsPlace cache_checks_finish(CacheChecks *checks, FlagsPlace wanted)
{
    if (!checks || checks->place <= checks->portion->last)
        return FLAGS_IN_PROCESSOR;
    const Portion *portion = checks->portion;
    const Step *compare = portion->last - (portion->last > portion->steps);
    instructions_free(1 << SCRATCH);
    if (portion->last->decoded.flow == FLOW_BRANCH && compare->decoded.only_compares &&
        compare->decoded.can_be_copied) {
        emit_checks(checks);
        instructions_copy(compare);
    } else if (!needs_flags(portion)) {
        emit_checks(checks);
    } else if (!emit_keeping_condition(checks)) {
        save_flags(SCRATCH);
        emit_checks(checks);
        if (wanted == FLAGS_SAVED)
            return FLAGS_SAVED;
        restore_flags(SCRATCH);
    }
    return FLAGS_IN_PROCESSOR;
}
