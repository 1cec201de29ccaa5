// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/lock_ir.h"

#include "tool/runtime/fastpath.h"
#include "tool/runtime/timeline_locks.h"

static void enter_lock_function(ULong clock, UWord ahead, UWord kind, Addr mutex,
                                const Instruction *inlined)
{
    timeline_locks_enter(kind, mutex, clock + ahead);
    timeline_locks_name(inlined);
}

static void report(IRSB *out, SyncKind kind, IRExpr *mutex, UWord ahead, const Instruction *inlined)
{
    IRExpr *clock = ir_get(out, Ity_I64, REGISTERS_OFFSET + offsetof(Registers, clock[IR_INDEX]));
    ir_call(out, NULL, HELPER(enter_lock_function),
            mkIRExprVec_5(clock, ir_word(ahead), ir_word(kind), mutex, ir_pointer(inlined)));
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
