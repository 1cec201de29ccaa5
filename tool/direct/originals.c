// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/originals.h"

#include "libvex_guest_amd64.h"
#include "tool/core/dispatcher.h"
#include "tool/core/translator.h"
#include "tool/direct/addresses.h"
#include "tool/direct/register_use.h"
#include "tool/instrument/code_rights.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/translation.h"
#include "tool/instrument/vex_limits.h"

enum { MOST_STEPS = 100 }; // the most that --vex-guest-max-insns takes

typedef struct {
    Range code, runnable;
    IRSB *ir;
    Step steps[MOST_STEPS];
    UInt count;
    Bool is_cut_short; // before an instruction that VEX would have taken in
    Bool has_odd_flow;
    LoadOfSp load_of_sp;
} Reader;

// Returns False if the instruction may reach beyond the code that can run.
static Bool decode_within(Range runnable, Addr address, Decoded *decoded)
{
    SizeT left = runnable.end - address;
    if (left >= DECODER_REACH) {
        decode_instruction((const UChar *)address, decoded);
        return True;
    }
    UChar padded[DECODER_REACH] = {0};
    decode_instruction(VG_(memcpy)(padded, (const void *)address, left), decoded);
    return decoded->length ? decoded->length <= left : left >= LONGEST_INSTRUCTION;
}

// VEX can run an instruction for a copy only if that goes on with the next one.
static Bool goes_straight_on(const IRSB *ir, Int first, const Step *step, IRJumpKind ending)
{
    for (Int i = first; i < ir->stmts_used; i++)
        if (ir->stmts[i]->tag == Ist_Exit && ir->stmts[i]->Ist.Exit.jk == Ijk_Boring)
            return False;
    const IRExpr *next = ir->stmts[ir->stmts_used - 1]->Ist.Put.data;
    return ending != Ijk_Call && ending != Ijk_NoRedir && next->tag == Iex_Const &&
           address_in(next->Iex.Const.con) == step_end(step);
}

// Returns False if the superblock ends with the step, or before it.
static Bool read_step(Reader *reader)
{
    IRSB *ir = reader->ir;
    Step *step = &reader->steps[reader->count];
    Int first = ir->stmts_used;
    step->address = reader->code.end;
    reader->is_cut_short = !decode_within(reader->runnable, step->address, &step->decoded);
    if (reader->is_cut_short)
        return False;

    addStmtToIRSB(ir, IRStmt_IMark(step->address, 0, 0));
    DecodedByVex result = core_decode_instruction(ir, step->address);
    reader->is_cut_short = result.ending == Ijk_NoDecode || result.ending == Ijk_SigILL;
    if (reader->is_cut_short) {
        ir->stmts_used = first;
        return False;
    }
    ir->stmts[first]->Ist.IMark.len = result.length;
    if (!step->decoded.can_be_copied || step->decoded.length != result.length) {
        step->decoded.can_be_copied = step->decoded.repeats = False;
        step->decoded.length = result.length;
        step->decoded.flow = FLOW_ON;
        step->decoded.flags_use = FLAGS_READ;
        reader->has_odd_flow |= !goes_straight_on(ir, first, step, result.ending);
    }
    step->is_verbose = result.is_verbose;
    register_use_note(ir, first, step);
    reader->code.end = step_end(step);
    reader->count++;
    ir->jumpkind = result.ending == Ijk_INVALID ? Ijk_Boring : result.ending;
    return result.ending == Ijk_INVALID;
}

static Bool read_steps(Reader *reader)
{
    IRSB *ir = reader->ir = emptyIRSB();
    UInt allowed = MIN(core_vex_settings()->guest_max_insns, MOST_STEPS);
    for (Bool was_halved = False; reader->count < allowed && read_step(reader);)
        if (reader->steps[reader->count - 1].is_verbose && !was_halved && allowed > 2) {
            allowed = (allowed - 2) / 2 + 2;
            was_halved = True;
        }
    if (!reader->count || reader->has_odd_flow)
        return False;
    ir->offsIP = offsetof(VexGuestAMD64State, guest_RIP);
    ir->next = ir->stmts[--ir->stmts_used]->Ist.Put.data;
    reader->load_of_sp = stack_pointer_find_load(ir);
    return True;
}

// VEX tests a register's bit through memory.
static Bool may_access_memory(const Reader *reader)
{
    for (const Step *step = reader->steps; step < reader->steps + reader->count; step++)
        if (step->decoded.may_fault || !step->decoded.can_be_copied ||
            step->decoded.tests_register_bit)
            return True;
    return False;
}

// The optimiser drops loads and decides branches, and what is counted must follow that. Otherwise
// it matters only where it may know a count, a target or the stack pointer.
static Bool needs_optimiser(const Reader *reader)
{
    const Decoded *last = &reader->steps[reader->count - 1].decoded;
    Bool is_computed = last->flow == FLOW_COMPUTED_CALL || last->flow == FLOW_COMPUTED_JUMP;
    return (options.cache_sim && may_access_memory(reader)) || options.branch_sim ||
           options.collect_bus || options.collect_jumps || last->repeats ||
           (is_computed && !last->has_memory_operand) || reader->load_of_sp.statement >= 0;
}

static Bool read_ir(void *closure)
{
    Reader *reader = closure;
    translation_set_for_running(0);
    core_clear_ir();
    if (!read_steps(reader))
        return False;
    if (!needs_optimiser(reader))
        return True;

    if (options.cache_sim)
        translation_set_for_counting(reader->code.start);
    if (reader->is_cut_short)
        core_vex_settings()->guest_max_insns = (Int)reader->count;
    VexGuestExtents extents;
    VexTranslateArgs request =
        core_request_for(reader->code.start, &extents, (const void *)core_scheduler_entry());
    VexTranslateResult result;
    VexRegisterUpdates updates;
    reader->ir = LibVEX_FrontEnd(&request, &result, &updates);
    return reader->ir && extents.len[0] == reader->code.end - reader->code.start;
}

static Addr fixed_address(const IRExpr *address)
{
    return address && address->tag == Iex_Const ? address_in(address->Iex.Const.con) : 0;
}

static Bool is_either(Addr address, Addr one, Addr other)
{
    return address == one || address == other;
}

// Whether VEX and decode.c agree on where the portion may go.
static Bool ends_as_decoded(const Portion *portion, const IRSB *ir)
{
    const Decoded *last = &portion->last->decoded;
    Addr end = step_end(portion->last), next = portion->next_address;
    IRJumpKind kind = portion->is_last ? ir->jumpkind : Ijk_Boring;
    if (portion->is_last && !next && last->flow < FLOW_COMPUTED_JUMP && last->flow != FLOW_CALL &&
        last->flow != FLOW_JUMP)
        return False;
    switch (last->flow) {
    case FLOW_ON:
        return (!next || next == end || (last->repeats && next == portion->last->address)) &&
               (kind == Ijk_Boring || !last->can_be_copied);
    case FLOW_BRANCH:
        return kind == Ijk_Boring && is_either(next, end, end + last->distance) &&
               !(last->tests_rcx && last->has_short_address);
    case FLOW_CALL:
    case FLOW_COMPUTED_CALL:
        return kind == Ijk_Call;
    case FLOW_RETURN:
        return kind == Ijk_Ret;
    default:
        return kind == Ijk_Boring;
    }
}

static Refusal find_portions(const Reader *reader, Original *original)
{
    const Outline *outline = &original->outline;
    original->portions = LibVEX_Alloc(outline->run_count * sizeof(Portion));
    const Step *step = reader->steps;
    for (UInt i = 0; i < outline->run_count; i++) {
        const Run *run = &outline->runs[i];
        const Block *block = run->block;
        while (step->address != block->code.start)
            step++;
        Portion *portion = &original->portions[i];
        *portion = (Portion){run,
                             block,
                             step,
                             step + block->instruction_count - 1,
                             .next_address = fixed_address(run->next_address),
                             .is_last = i + 1 == outline->run_count};
        if (block->flags & BLOCK_HAS_SIDE_EXIT)
            portion->side_address = address_in(reader->ir->stmts[run->counted]->Ist.Exit.dst);
        if (!ends_as_decoded(portion, reader->ir))
            return REFUSED_FOR_FLOW;
        if (options.cache_sim && !addresses_are_plain(portion))
            return REFUSED_FOR_ACCESS;
    }
    return NOT_REFUSED;
}

static Bool is_debugged(Range code)
{
    return code.start < code.end &&
           core_debugs(&(VexGuestExtents){{code.start}, {code.end - code.start}, 1});
}

Refusal originals_read(Addr address, Function *origin, Original *original)
{
    static Reader reader;
    reader.code = (Range){address, address};
    reader.runnable = code_runnable_around(address);
    reader.count = reader.has_odd_flow = 0;
    if (!range_holds(reader.runnable, address) || core_redirects(address))
        return REFUSED_FOR_CORE;
    if (!vex_attempt(read_ir, &reader))
        return REFUSED_FOR_FLOW;
    if (is_debugged(reader.code))
        return REFUSED_FOR_DEBUGGER;

    *original = (Original){reader.code, outline_superblock(reader.ir, &(Setting){.origin = origin}),
                           .needs_check = code_needs_check(reader.code)};
    if (is_debugged(original->outline.stub.code))
        return REFUSED_FOR_DEBUGGER;
    // With the cache simulator, the optimiser may have put off the change of the stack pointer.
    if (options.cache_sim && reader.load_of_sp.statement >= 0)
        original->outline.load_of_sp.instruction = reader.load_of_sp.instruction;
    return find_portions(&reader, original);
}
