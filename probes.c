// SPDX-License-Identifier: GPL-2.0-or-later
#include "probes.h"

#include "ir.h"
#include "simulators.h"

static void call_simulator(IRSB *out, IRExpr *guard, const Probe *probe, IRExpr *address)
{
    if (probe->kind == PROBE_FETCH)
        ir_call(out, guard, HELPER(simulators_fetch), mkIRExprVec_1(ir_pointer(probe)));
    else
        ir_call(out, guard, HELPER(simulators_access), mkIRExprVec_2(ir_pointer(probe), address));
}

// The slot is the last byte's and the line is the first's, so a straddling access never matches.
static void access_inline(IRSB *out, const Probe *probe, IRExpr *first, IRExpr *last, IRExpr *now)
{
    const FirstLevel *cache =
        probe->kind == PROBE_FETCH ? &simulator.caches.i1 : &simulator.caches.d1;
    IRExpr *scaled = ir_shift_right(out, last, cache->line_bits - FIRST_LEVEL_SLOT_BITS);
    IRExpr *slot = ir_binary(out, WORD_OP(And), scaled,
                             ir_word((FIRST_LEVEL_SLOTS - 1) << FIRST_LEVEL_SLOT_BITS));
    IRExpr *line = ir_shift_right(out, first, cache->line_bits);
    IRExpr *held = ir_load(out, WORD_TYPE, slot, (UWord)&cache->slots[0].line);
    call_simulator(out, ir_binary(out, WORD_OP(CmpNE), line, held), probe, first);
    ir_store(out, slot, (UWord)&cache->slots[0].used_at, ir_add64(out, now, probe_time(probe)));
}

static void instrument_access(IRSB *out, const Probe *probe, const ProbeInput *input, IRExpr *now)
{
    if (options.cacheuse || input->guard ||
        !hierarchy_hit_is_simple(&simulator.caches, probe_access_kind(probe))) {
        call_simulator(out, input->guard, probe, input->value);
        return;
    }
    IRExpr *start = probe->kind == PROBE_FETCH ? ir_word(probe_code_address(probe)) : input->value;
    access_inline(out, probe, input->value, ir_offset(out, start, probe->size - 1), now);
}

static void instrument_branch(IRSB *out, const Probe *probe, const ProbeInput *input)
{
    IRExpr *taken = ir_unary(out, WORD_OP(1Uto), input->value);
    if (input->is_inverted)
        taken = ir_binary(out, WORD_OP(Xor), taken, ir_word(1));
    ir_call(out, NULL, HELPER(simulators_branch), mkIRExprVec_2(ir_pointer(probe), taken));
}

void probes_instrument(IRSB *out, const Block *block, const ProbeInput *inputs)
{
    const Probe *last_access = NULL;
    IRExpr *now = NULL;
    for (UInt i = 0; i < block->probe_count; i++) {
        const Probe *probe = &block->probes[i];
        if (probe->kind == PROBE_BRANCH) {
            instrument_branch(out, probe, &inputs[i]);
        } else if (probe->kind == PROBE_INDIRECT_BRANCH) {
            ir_call(out, NULL, HELPER(simulators_indirect_branch),
                    mkIRExprVec_2(ir_pointer(probe), inputs[i].value));
        } else if (probe->kind != PROBE_SYSCALL) {
            now = now ? now : ir_load(out, Ity_I64, ir_pointer(&simulator.now), 0);
            instrument_access(out, probe, &inputs[i], now);
            last_access = probe;
        }
    }
    if (last_access && !options.cacheuse)
        ir_store(out, ir_pointer(&simulator.now), 0, ir_add64(out, now, probe_time(last_access)));
}
