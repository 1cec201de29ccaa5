// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/simulator_ir.h"

#include "tool/base/arch.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/line_checks.h"

// A slot that has been checked: `offset` bytes from `base`.
typedef struct {
    IRExpr *base;
    UWord offset;
    UInt time;
} CheckedSlot;

typedef struct {
    IRSB *out;
    const Run *run;
    IRExpr *simulator;      // in a register, since the back end has no absolute addresses
    IRExpr *differences[2]; // for I1 and D1, or the first for both if their lines are alike
    CheckedSlot *checked;
    UInt checked_count;
} Checker;

static UWord field_of(const void *field)
{
    return (UWord)field - (UWord)&simulator;
}

static CheckedSlot slot_of(const Checker *checker, const LineCheck *check)
{
    if (check->base == NO_BASE)
        return (CheckedSlot){checker->simulator, field_of(line_check_fixed_slot(check)),
                             check->time};
    IRSB *out = checker->out;
    IRExpr *address = ir_offset(out, checker->run->bases[check->base], check->last);
    IRExpr *scaled = ir_shift_right(out, address, check->cache->line_bits - FIRST_LEVEL_SLOT_BITS);
    IRExpr *index = ir_binary(out, WORD_OP(And), scaled,
                              ir_word((FIRST_LEVEL_SLOTS - 1) << FIRST_LEVEL_SLOT_BITS));
    return (CheckedSlot){index, (UWord)check->cache->slots, check->time};
}

static void add_check(Checker *checker, const LineCheck *check)
{
    IRSB *out = checker->out;
    CheckedSlot slot = slot_of(checker, check);
    checker->checked[checker->checked_count++] = slot;

    IRExpr *address = check->base == NO_BASE
                          ? ir_word(check->first)
                          : ir_offset(out, checker->run->bases[check->base], check->first);
    IRExpr *held = ir_load(out, WORD_TYPE, slot.base, slot.offset + offsetof(LineSlot, start));
    IRExpr *difference = ir_binary(out, WORD_OP(Xor), address, held);
    IRExpr **all = &checker->differences[check->cache->line_bits != simulator.caches.i1.line_bits];
    *all = *all ? ir_binary(out, WORD_OP(Or), *all, difference) : difference;
}

// Returns whether any has failed.
static IRExpr *check_all(Checker *checker)
{
    const Block *block = checker->run->block;
    SizeT most = (SizeT)MOST_CHECKS_PER_PROBE * block->probe_count;
    LineCheck *checks = LibVEX_Alloc(most * sizeof *checks);
    checker->checked = LibVEX_Alloc(most * sizeof *checker->checked);
    for (UInt i = 0, count = line_checks_of(block, ~0U, checks); i < count; i++)
        add_check(checker, &checks[i]);

    IRSB *out = checker->out;
    IRExpr *code = checker->differences[0], *data = checker->differences[1];
    if (data)
        data = ir_shift_right(out, data, simulator.caches.d1.line_bits);
    if (code && data)
        data = ir_binary(out, WORD_OP(Or), data,
                         ir_shift_right(out, code, simulator.caches.i1.line_bits));
    if (data)
        return ir_binary(out, WORD_OP(CmpNE), data, ir_word(0));
    return ir_binary(out, WORD_BELOW, ir_word(((UWord)1 << simulator.caches.i1.line_bits) - 1),
                     code);
}

static void store_times(const Checker *checker, UInt last_time)
{
    IRSB *out = checker->out;
    IRExpr *now = ir_load(out, Ity_I64, checker->simulator, field_of(&simulator.now));
    UInt time = 0;
    for (UInt i = 0; i <= checker->checked_count; i++) {
        const CheckedSlot *slot = i < checker->checked_count ? &checker->checked[i] : NULL;
        UInt next_time = slot ? slot->time : last_time;
        now = next_time > time ? ir_add64(out, now, next_time - time) : now;
        time = next_time;
        if (slot)
            ir_store(out, slot->base, slot->offset + offsetof(LineSlot, used_at), now);
    }
    ir_store(out, checker->simulator, field_of(&simulator.now), now);
}

static void instrument_accesses(IRSB *out, const Run *run, Int simulator_offset)
{
    const Block *block = run->block;
    UInt last_time = 0;
    Bool hits_are_simple = True;
    for (const Probe *probe = block->probes; probe < block->probes + block->probe_count; probe++) {
        if (!probe_is_access(probe))
            continue;
        last_time = probe_time(probe);
        hits_are_simple &= !run->inputs[probe->ordinal].guard &&
                           hierarchy_hit_is_simple(&simulator.caches, probe_access_kind(probe));
    }
    if (!last_time)
        return;

    Checker checker = {out, run, .simulator = ir_get(out, WORD_TYPE, simulator_offset)};
    for (UInt i = NO_BASE + 1; i < run->base_count; i++)
        ir_store(out, checker.simulator, field_of(&simulator.bases[i]), run->bases[i]);
    for (UInt i = 0; i < block->probe_count; i++)
        if (run->inputs[i].guard)
            ir_store(out, checker.simulator, field_of(&simulator.happens[i]),
                     ir_unary(out, Iop_1Uto8, run->inputs[i].guard));
    IRExpr **arguments = mkIRExprVec_1(ir_pointer(block));
    if (options.cacheuse) {
        ir_call(out, NULL, HELPER(simulators_use_lines), arguments);
    } else if (!hits_are_simple) {
        ir_call(out, NULL, HELPER(simulators_run), arguments);
    } else {
        ir_call(out, check_all(&checker), HELPER(simulators_access), arguments);
        store_times(&checker, last_time);
    }
}

static void instrument_branch(IRSB *out, const Probe *probe, const ProbeInput *input)
{
    IRExpr *branch = ir_word(probe->offset >> INSTRUCTION_ALIGNMENT_BITS);
    if (probe->kind == PROBE_INDIRECT_BRANCH) {
        ir_call(out, NULL, HELPER(simulators_indirect_branch),
                mkIRExprVec_3(ir_pointer(probe), branch, input->target));
        return;
    }
    IRExpr *taken = ir_unary(out, WORD_OP(1Uto), input->condition);
    if (input->is_inverted)
        taken = ir_binary(out, WORD_OP(Xor), taken, ir_word(1));
    ir_call(out, NULL, HELPER(simulators_branch), mkIRExprVec_3(ir_pointer(probe), branch, taken));
}

void simulator_ir_add(IRSB *out, const Run *run, Int simulator_offset)
{
    instrument_accesses(out, run, simulator_offset);
    for (UInt i = 0; i < run->block->probe_count; i++) {
        const Probe *probe = &run->block->probes[i];
        if (probe->kind == PROBE_BRANCH || probe->kind == PROBE_INDIRECT_BRANCH)
            instrument_branch(out, probe, &run->inputs[i]);
    }
}
