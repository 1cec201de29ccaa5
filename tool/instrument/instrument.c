// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/instrument.h"

#include "tool/instrument/allocation_ir.h"
#include "tool/instrument/direct_exits.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/lock_ir.h"
#include "tool/instrument/memory_access.h"
#include "tool/instrument/simulator_ir.h"
#include "tool/runtime/fastpath.h"
#include "tool/runtime/transfer.h"

#define REGISTER(field) ((Int)(REGISTERS_OFFSET + offsetof(Registers, field)))

enum { SP_OFFSET = offsetof(VexGuestArchState, GUEST_SP) };

typedef struct {
    const IRSB *in;
    IRSB *out;
    const Outline *outline;
    ULong *tally;
    const Block *block; // that is being copied, or NULL
    Addr instruction;
    Bool has_loaded_sp;
    Bool has_counted_early; // Registers.counted is set
} Instrumenter;

static void copy_statements(Instrumenter *state, Int first, Int end)
{
    IRSB *out = state->out;
    const LoadOfSp *load = &state->outline->load_of_sp;
    for (Int i = first; i < end; i++) {
        IRStmt *statement = state->in->stmts[i];
        if (i == load->statement) {
            ir_call(out, NULL, HELPER(transfer_load_sp),
                    mkIRExprVec_3(ir_get(out, WORD_TYPE, SP_OFFSET), statement->Ist.Put.data,
                                  ir_word(load->kind)));
            state->has_loaded_sp = True;
        }
        if (statement->tag == Ist_IMark)
            state->instruction = statement->Ist.IMark.addr;
        if (statement->tag == Ist_CAS && options.timeline && state->block)
            lock_ir_add_inlined(out, state->block, state->instruction,
                                statement->Ist.CAS.details->addr);
        if (statement->tag != Ist_NoOp)
            addStmtToIRSB(out, statement);
    }
}

static void declare_effect(IRDirty *call, IREffect effect, Int offset, Int size)
{
    call->fxState[call->nFxState++] = (__typeof__(call->fxState[0])){effect, offset, size, 0, 0};
}

#if defined(VGA_arm64)
// This back end cannot pass IRExpr_GSPTR(), but generated code keeps that pointer in x21.
extern void *read_x21(void);
__asm__(".text\n.balign 4\nread_x21: mov x0, x21\n ret");

static IRExpr *guest_state(IRSB *out)
{
    return ir_bind(out, mkIRExprCCall(Ity_I64, 0, HELPER(read_x21), mkIRExprVec_0()));
}
#else
static IRExpr *guest_state(IRSB *out UNUSED)
{
    return IRExpr_GSPTR();
}
#endif

static void call_with_registers(IRSB *out, IRExpr *guard, const HChar *name, void *helper,
                                IRExpr **arguments)
{
    IRDirty *call = ir_call(out, guard, name, helper, arguments);
    declare_effect(call, Ifx_Modify, REGISTERS_OFFSET, sizeof(Registers));
    declare_effect(call, Ifx_Read, SP_OFFSET, sizeof(Addr));
}

static void check_function(IRSB *out, const Block *block)
{
    IRExpr *counters = ir_get(out, WORD_TYPE, REGISTER(counters));
    IRExpr *function = ir_load(out, WORD_TYPE, counters, FUNCTION_SLOT * sizeof(Counter));
    call_with_registers(out, ir_binary(out, WORD_OP(CmpNE), function, ir_pointer(block->function)),
                        HELPER(fastpath_arrive),
                        mkIRExprVec_2(guest_state(out), ir_pointer(block)));
}

// Returns the new count.
static IRExpr *increment(IRSB *out, UInt slot)
{
    IRExpr *counters = ir_get(out, WORD_TYPE, REGISTER(counters));
    UWord offset = slot * sizeof(Counter);
    IRExpr *count = ir_add64(out, ir_load(out, Ity_I64, counters, offset), 1);
    ir_store(out, counters, offset, count);
    return count;
}

static void advance_clock(IRSB *out, UInt index, IRExpr *amount)
{
    Int offset = REGISTER(clock) + (Int)(index * sizeof(ULong));
    ir_put(out, offset, ir_binary(out, Iop_Add64, ir_get(out, Ity_I64, offset), amount));
}

static void advance_clocks(IRSB *out, const Run *run)
{
    const Block *block = run->block;
    ULong cost[MAX_STATIC_EVENTS] = {0};
    block_add_cost(block, 1, cost);
    for (UInt i = 0; i < events.static_count; i++)
        if (cost[i])
            advance_clock(out, i, IRExpr_Const(IRConst_U64(cost[i])));

    for (UInt i = 0; i < block->probe_count; i++) {
        const Probe *probe = &block->probes[i];
        if (run->inputs[i].guard)
            advance_clock(out, events.index[probe->kind == PROBE_GUARDED_READ ? EV_DR : EV_DW],
                          ir_unary(out, Iop_1Uto64, run->inputs[i].guard));
        if (probe->kind == PROBE_SYSCALL)
            ir_put(out, REGISTER(syscall), ir_pointer(probe));
    }
}

static void add_to_tally(IRSB *out, ULong *tally, const Block *block)
{
    ULong cost[MAX_STATIC_EVENTS] = {0};
    block_add_cost(block, 1, cost);
    IRExpr *place = ir_pointer(tally);
    ir_store(out, place, 0, ir_add64(out, ir_load(out, Ity_I64, place, 0), cost[IR_INDEX]));
}

static void enter(IRSB *out, IRExpr *guard, TransferHelper *helper, const Block *site,
                  IRExpr *target)
{
    call_with_registers(
        out, guard, "enter", (void *)helper,
        mkIRExprVec_4(guest_state(out), ir_word(site->arc_slot), target, ir_pointer(site)));
}

static void jump_directly(IRSB *out, IRExpr *guard, const Block *site, IRExpr *target)
{
    enter(out, guard, fastpath_helpers()->direct_jump, site, target);
}

static void jump_indirectly(const Instrumenter *state, const Run *run)
{
    IRSB *out = state->out;
    const Block *site = run->block;
    IRExpr *target = run->next_address;
    if (function_is_skipped_stub(site->function)) {
        enter(out, NULL, fastpath_helpers()->stub_jump, site, target);
        return;
    }
    IRExpr *offset = ir_binary(out, WORD_OP(Sub), target, ir_word(run->region.start));
    UWord size = run->region.end - run->region.start;
    if (block_counts_computed_jumps(site))
        ir_call(out, ir_binary(out, WORD_BELOW, offset, ir_word(size)), HELPER(fastpath_count_jump),
                mkIRExprVec_2(ir_pointer(site), target));
    IRExpr *is_far =
        state->has_loaded_sp ? NULL : ir_binary(out, WORD_BELOW, ir_word(size - 1), offset);
    enter(out, is_far, fastpath_helpers()->indirect_jump, site, target);
}

// As a string instruction does, after its test of the count.
static Bool goes_on_to_memory(const IRSB *in, Int index)
{
    for (; index < in->stmts_used && in->stmts[index]->tag != Ist_IMark; index++)
        if (memory_effect(in, in->stmts[index]).address)
            return True;
    return False;
}

static void leave_by_side_exit(Instrumenter *state, const Run *run)
{
    const IRStmt *exit = state->in->stmts[run->counted];
    if (run->side == LEAVES_BY_JUMP)
        jump_directly(state->out, exit->Ist.Exit.guard, run->block,
                      IRExpr_Const(exit->Ist.Exit.dst));
    copy_statements(state, run->counted, run->counted + 1);
    if (run->block->flags & BLOCK_COUNTS_PASSES)
        increment(state->out, run->block->slot + 1);
    Bool may_fault = goes_on_to_memory(state->in, run->counted + 1);
    if (may_fault)
        ir_put(state->out, REGISTER(counted), ir_pointer(run->block));
    copy_statements(state, run->counted + 1, run->end);
    state->has_counted_early = may_fault;
}

// Nothing that is left of the block's instructions can fault.
static void note_finished(Instrumenter *state)
{
    if (state->has_counted_early)
        ir_put(state->out, REGISTER(counted), ir_pointer(NULL));
    state->has_counted_early = False;
}

static void leave(const Instrumenter *state, const Run *run)
{
    switch (run->next) {
    case LEAVES_NOT:
        break;
    case LEAVES_BY_JUMP:
        jump_directly(state->out, NULL, run->block, run->next_address);
        break;
    case LEAVES_IF_FAR:
        jump_indirectly(state, run);
        break;
    case LEAVES_BY_CALL:
        enter(state->out, NULL, fastpath_helpers()->call, run->block, run->next_address);
        break;
    case LEAVES_BY_RETURN:
        call_with_registers(
            state->out, NULL, "leave", (void *)fastpath_helpers()->leave,
            mkIRExprVec_3(guest_state(state->out), run->next_address, ir_pointer(run->block)));
        break;
    }
}

// Unbounded code keeps its translation, since a new one might be claimed by another function.
static Bool can_exit_directly(const Instrumenter *state, const Run *run)
{
    return run->next != LEAVES_NOT && run->next_address->tag != Iex_Const &&
           state->in->jumpkind != Ijk_NoRedir && !run->block->function->is_unbounded;
}

// A direct exit to a target that needs no helper also skips the test for one.
static void leave_by_direct_exits(const Instrumenter *state, const Run *run, IRExpr *runs)
{
    Addr site = run->block->code.end - 1;
    Bool is_plain_jump = run->next == LEAVES_IF_FAR && !state->has_loaded_sp &&
                         !block_counts_computed_jumps(run->block);
    Range needs_no_helper = is_plain_jump ? run->region : (Range){0, 0};
    direct_exits_take(state->out, site, run->next_address, needs_no_helper, True);
    leave(state, run);
    direct_exits_sample(state->out, site, run->next_address, runs);
    direct_exits_take(state->out, site, run->next_address, needs_no_helper, False);
}

static void instrument_run(Instrumenter *state, const Run *run)
{
    IRSB *out = state->out;
    // The core looks for the instruction's mark first.
    Int first = run->first + (state->in->stmts[run->first]->tag == Ist_IMark);
    copy_statements(state, run->first, first);
    if (run->checks_function)
        check_function(out, run->block);
    ir_put(out, REGISTER(unfinished), ir_pointer(run->block));
    lock_ir_add(out, run->block);
    allocation_ir_note_request(out, run->block);
    state->block = run->block;
    copy_statements(state, first, run->counted);
    state->block = NULL;

    // The store comes first, since the back end may delay a load of the guest's past anything else.
    IRExpr *runs = increment(out, run->block->slot);
    advance_clocks(out, run);
    if (state->tally)
        add_to_tally(out, state->tally, run->block);
    ir_put(out, REGISTER(unfinished), ir_pointer(NULL));
    note_finished(state);
    simulator_ir_add(out, run, REGISTER(simulator));
    allocation_ir_count(out, run->block);
    if (run->block->flags & BLOCK_HAS_SIDE_EXIT)
        leave_by_side_exit(state, run);
    if (run->end == state->outline->end || state->in->stmts[run->end]->tag == Ist_IMark)
        note_finished(state);
    if (can_exit_directly(state, run))
        leave_by_direct_exits(state, run, runs);
    else
        leave(state, run);
}

IRSB *instrument_superblock(const IRSB *in, const Outline *outline, ULong *tally)
{
    Instrumenter state = {in, deepCopyIRSBExceptStmts(in), outline, .tally = tally};
    copy_statements(&state, 0, outline->first);
    for (UInt i = 0; i < outline->run_count; i++)
        instrument_run(&state, &outline->runs[i]);
    copy_statements(&state, outline->end, in->stmts_used);
    return state.out;
}
