// SPDX-License-Identifier: GPL-2.0-or-later
// This file is compiled to leave the vector registers alone, as gates.h asks.
#include "tool/direct/lock_calls.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/instructions.h"
#include "tool/runtime/timeline_locks.h"

static const Code *to_c;
static SyncKind entered_kind;

static UWord report_entry(UWord mutex)
{
    ULong clock[MAX_EVENTS];
    clocks_read(machine.clocks, clock);
    timeline_locks_enter(entered_kind, mutex, clock[IR_INDEX]);
    return 0;
}

static void enter_lock_function(UWord mutex, UInt kind, UInt unused UNUSED)
{
    entered_kind = kind;
    gates_call_keeping_vectors(mutex, report_entry);
}

void lock_calls_init(void)
{
    if (options.timeline)
        to_c = gates_emit_caller(enter_lock_function);
}

// The mutex's address is in R10.
//
//     call C;  if it locks:  test [is_new], 1;  jz 1f;  visit C;  1:
static void emit_report(const Block *block, SyncKind kind, const Instruction *inlined)
{
    gates_emit_call(to_c, kind, 0);
    if (kind != SYNC_LOCK)
        return;
    Exit *naming = code_add_data(&(Exit){EXIT_NEW_LOCK, .site = block, .target = (Addr)inlined},
                                 sizeof *naming);
    test_bits(variable(&timeline_lock_is_new), True);
    Code *if_known = skip_if(EQUAL);
    gates_emit_visit(naming);
    skip_ends(if_known);
}

void lock_calls_emit(const Block *block)
{
    static const Reg arguments[] = {RDI, RSI, RDX};
    if (!timeline_locks_watch(block))
        return;
    const SyncFunction *function = block->function->symbol->options.sync;
    if (function->argument)
        load(R10, in(arguments[function->argument - 1]));
    else
        load_constant(R10, UNNAMED_MUTEX);
    emit_report(block, function->kind, NULL);
}

static void load_operand_address(const Step *step)
{
    const Decoded *decoded = &step->decoded;
    if (decoded->is_rip_relative) {
        load_constant(R10, step_end(step) + decoded->distance);
        return;
    }
    Operand operand =
        indexed(at(decoded->base, decoded->distance), decoded->index, decoded->scale_bits);
    instructions_lend(operand_registers(operand));
    load_address(R10, operand);
    instructions_reclaim();
}

// The instruction that locks replaces the flags.
//
//     to unlock: save the flags;  lea r10, OPERAND;  report it;  to unlock: restore the flags
void lock_calls_emit_inlined(const Portion *portion, const Step *step)
{
    UInt index = step - portion->steps;
    SyncKind kind;
    if (!step->decoded.has_memory_operand ||
        !timeline_locks_are_inlined(portion->block, index, step->address, &kind))
        return;
    instructions_reclaim();
    if (kind == SYNC_UNLOCK)
        save_flags(R10);
    load_operand_address(step);
    emit_report(portion->block, kind, &portion->block->instructions[index]);
    if (kind == SYNC_UNLOCK)
        restore_flags(R10);
}
