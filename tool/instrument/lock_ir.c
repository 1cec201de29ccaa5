// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/lock_ir.h"

#include "tool/runtime/fastpath.h"
#include "tool/runtime/timeline_locks.h"

static void enter_lock_function(VexGuestArchState *guest, UWord kind, Addr mutex, UWord ahead,
                                const Instruction *inlined)
{
    timeline_locks_enter(kind, mutex, fastpath_registers(guest)->clock[IR_INDEX] + ahead);
    timeline_locks_name(inlined);
}

static void report(IRSB *out, SyncKind kind, IRExpr *mutex, UWord ahead, const Instruction *inlined)
{
    IRDirty *call = ir_call(
        out, NULL, HELPER(enter_lock_function),
        mkIRExprVec_5(IRExpr_GSPTR(), ir_word(kind), mutex, ir_word(ahead), ir_pointer(inlined)));
    call->nFxState = 1;
    call->fxState[0] =
        (__typeof__(call->fxState[0])){Ifx_Read, REGISTERS_OFFSET, sizeof(Registers), 0, 0};
}

static IRExpr *argument(IRSB *out, UInt index)
{
#if defined(VGA_x86)
    return ir_load(out, WORD_TYPE, ir_get(out, WORD_TYPE, offsetof(VexGuestArchState, GUEST_SP)),
                   CALL_PUSH_SIZE + index * sizeof(UWord));
#else
    return ir_get(out, WORD_TYPE, arch_argument_offset(index));
#endif
}

void lock_ir_add(IRSB *out, const Block *block)
{
    if (!timeline_locks_watch(block))
        return;
    const SyncFunction *function = block->function->symbol->options.sync;
    IRExpr *mutex =
        function->argument ? argument(out, function->argument - 1) : ir_word(UNNAMED_MUTEX);
    report(out, function->kind, mutex, 0, NULL);
}

void lock_ir_add_inlined(IRSB *out, const Block *block, Addr address, IRExpr *mutex)
{
    ULong cost[MAX_EVENTS] = {0};
    block_add_cost(block, 1, cost);
    Addr start = block->code.start;
    for (UInt i = 0; i < block->instruction_count; start += block->instructions[i++].length) {
        SyncKind kind;
        if (start == address && timeline_locks_are_inlined(block, i, address, &kind))
            report(out, kind, mutex, cost[IR_INDEX], &block->instructions[i]);
    }
}
