// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/branch_checks.h"

#include "tool/direct/light_events.h"
#include "tool/direct/live_flags.h"
#include "tool/runtime/simulators.h"

static void load_history(void)
{
    load_low_8(SCRATCH, variable(&predictor.history));
}

//     unsure:  inc or dec the counter;  if it was right, jmp back;  count the miss;  jmp back
//
//              movzx r10d, [history];  cmp [r10 + COUNTERS], FIRMEST;  jne unsure
//     back:    lea r10d, [2 * r10 + 2 * TAKEN];  mov [history], r10b
static void emit_prediction(const Probe *probe, Bool is_taken)
{
    Operand count = at(SCRATCH, (Word)branch_counters(&predictor, probe->offset));
    code_select(COLD);
    const Code *unsure = code_here();
    encode(WORD32, 0xFE, is_taken ? 0 : 1, count);
    compare_byte(count, is_taken ? SURELY_TAKEN : SURELY_NOT_TAKEN);
    Hole if_right = jump_if(EQUAL, NULL);
    light_events_emit_count(probe, EV_BCM);
    load_history();
    Hole after_miss = jump(NULL);
    code_select(HOT);

    load_history();
    compare_byte(count, is_taken ? SURELY_TAKEN : SURELY_NOT_TAKEN);
    jump_if(NOT_EQUAL, unsure);
    fill(if_right, code_here());
    fill(after_miss, code_here());
    encode(WORD32, 0x8D, SCRATCH, indexed(at(SCRATCH, 2L * is_taken), SCRATCH, 0));
    encode(WORD32, 0x88, SCRATCH, variable(&predictor.history));
}

void branch_checks_emit(const Portion *portion, Bool takes_side_exit, Addr target)
{
    const Probe *probe = block_probe(portion->block, PROBE_BRANCH);
    if (!probe)
        return;
    Bool keeps_flags = flags_are_live(target, BY_PROGRAM);
    if (keeps_flags)
        save_flags(SCRATCH);
    emit_prediction(probe, takes_side_exit != portion->run->inputs[probe->ordinal].is_inverted);
    if (keeps_flags)
        restore_flags(SCRATCH);
}

//     wrong:  mov [LAST_TARGET], r10;  count the miss;  jmp back
//
//             save the flags;  mov r10, [target];  cmp r10, [LAST_TARGET];  jne wrong
//     back:   restore the flags
void branch_checks_emit_indirect(const Block *block)
{
    const Probe *probe = block_probe(block, PROBE_INDIRECT_BRANCH);
    if (!probe)
        return;
    Operand last_target = variable(branch_last_target(&predictor, probe->offset));
    code_select(COLD);
    const Code *wrong = code_here();
    store(last_target, SCRATCH);
    light_events_emit_count(probe, EV_BIM);
    Hole back = jump(NULL);
    code_select(HOT);

    save_flags(SCRATCH);
    load(SCRATCH, variable(&machine.target));
    arithmetic(WORD64, COMPARE, SCRATCH, last_target);
    jump_if(NOT_EQUAL, wrong);
    fill(back, code_here());
    restore_flags(SCRATCH);
}
