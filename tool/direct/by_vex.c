// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/by_vex.h"

#include "libvex_trc_values.h"
#include "tool/core/dispatcher.h"
#include "tool/direct/faults.h"
#include "tool/direct/light_frames.h"
#include "tool/instrument/clock_ir.h"
#include "tool/instrument/exact_faults.h"
#include "tool/instrument/translation.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/simulators.h"

// VEX translates so many instructions at once, whatever they are.
enum { LONGEST_ROW = 16, LONGEST_TRANSLATION = 60000 };
// Neither is one of VEX's requests to the scheduler, which are odd.
enum { HAS_NOT_RUN = 0, HAS_FAULTED = 2 };

typedef struct {
    Exit exit;            // its target is the first instruction
    UChar count, x87_use; // NO_X87 unless all instructions are of that kind
    UShort size;
    CodeOffset translation; // 0 until it first runs
} Row;

static UWord (*run_translation)(VexGuestAMD64State *guest, const Code *translation);
static const Code *on_exit, *on_fault;
static UWord light_outcome; // of a row that by_vex_run() has to finish
static ULong instructions_run;

//                push the registers that C keeps;  mov [sp], rsp;  mov rbp, guest;  jmp translation
//     on_fault:  mov rsp, [sp];  mov ebp, HAS_FAULTED
//     on_exit:   mov rax, rbp;  pop the registers;  ret
void by_vex_init(void)
{
    static Addr sp;
    run_translation = (__typeof__(run_translation))code_here();
    gates_emit_prologue();
    store(variable(&sp), RSP);
    load(RBP, in(RDI));
    jump_through(in(RSI));
    on_fault = code_here();
    load(RSP, variable(&sp));
    load_constant(RBP, HAS_FAULTED);
    on_exit = code_here();
    load(RAX, in(RBP));
    gates_emit_epilogue();
}

// The cache simulator has to note an operand's address just before its instruction.
static Bool joins_row(const Step *step)
{
    return !step->decoded.can_be_copied && !step->is_verbose && !step[-1].is_verbose &&
           !(options.cache_sim && step->decoded.has_plain_address);
}

static X87Use x87_use_of(const Step *first, const Step *last)
{
    X87Use use = NO_X87;
    for (const Step *step = first; step <= last; step++) {
        if (step->decoded.x87_use == NO_X87)
            return NO_X87;
        use = MAX(use, step->decoded.x87_use);
    }
    return use;
}

const Step *by_vex_emit(const Portion *portion, const Step *first)
{
    const Step *last = first;
    while (last < portion->last && last - first + 1 < LONGEST_ROW && joins_row(last + 1))
        last++;
    Row row = {{EXIT_BY_VEX, .target = first->address, .site = portion->block},
               .count = last - first + 1,
               .x87_use = x87_use_of(first, last),
               .size = step_end(last) - first->address};
    gates_emit_visit(code_add_data(&row, sizeof row));
    return last;
}

static IRSB *keep_faults_exact(void *closure UNUSED, IRSB *in, const VexGuestLayout *layout UNUSED,
                               const VexGuestExtents *extents UNUSED,
                               const VexArchInfo *host UNUSED, IRType guest_word UNUSED,
                               IRType host_word UNUSED)
{
    exact_faults_delay_registers(in);
    clock_ir_rewrite(in);
    return in;
}

// It is entered after the check of the thread's time slice, which the copy has made.
static const Code *translate(const Row *row)
{
    VexGuestExtents extents;
    Int size;
    VexTranslateArgs request = core_request_for(row->exit.target, &extents, on_exit);
    code_cache_make_room(COLD);
    Area before = code_select(COLD);
    request.instrument1 = keep_faults_exact;
    request.host_bytes = code_here();
    request.host_bytes_size = LONGEST_TRANSLATION;
    request.host_bytes_used = &size;
    translation_set_for_running(row->count);
    VexTranslateResult result = LibVEX_Translate(&request);
    tl_assert(result.status == VexTransOK && extents.len[0] == row->size);
    code_take_back(request.host_bytes + size);
    code_select(before);
    return request.host_bytes + LibVEX_evCheckSzB(VexArchAMD64);
}

// The copy would have run these after the block's last instruction.
static void run_probes(const Block *block, Registers *registers)
{
    if (options.cache_sim && block->probe_count)
        simulators_run(block);
    for (const Probe *probe = block->probes; probe < block->probes + block->probe_count; probe++)
        if (probe->kind == PROBE_SYSCALL)
            registers->syscall = probe;
        else if (probe->kind == PROBE_ALLOCATION)
            allocations_count(probe);
}

// x87 instructions come in loops, and need neither the frames nor the clocks. So those are
// completed only afterwards, and only if the row does not end as usual.
Code *by_vex_run_lightly(const Exit *exit)
{
    const Row *row = (const Row *)exit;
    if (row->x87_use == NO_X87 || !row->translation)
        return NULL;
    UInt mxcsr = gates_give_state_to_x87(row->x87_use == X87_WITH_FLAGS);
    machine.guest->guest_RIP = exit->target;
    faults_escape = on_fault;
    UWord outcome = run_translation(machine.guest, code_at(row->translation));
    faults_escape = NULL;
    gates_take_state_from_x87(row->x87_use == X87_WITH_FLAGS, mxcsr);
    if (outcome != VEX_TRC_JMP_BORING) {
        light_outcome = outcome;
        return NULL;
    }
    instructions_run += row->count;
    machine.counters = light_frames_counting()->counters.slots;
    return code_at(exit->hole);
}

static UWord run_or_finish(const Row *row, VexGuestAMD64State *guest)
{
    UWord outcome = light_outcome;
    light_outcome = HAS_NOT_RUN;
    if (outcome == HAS_NOT_RUN) {
        guest->guest_RIP = row->exit.target;
        return run_translation(guest, code_at(row->translation));
    }
    if (outcome != HAS_FAULTED)
        return outcome;
    faults_deliver();
    return VEX_TRC_JMP_BORING;
}

// After a fault the core does not come back here, and threads.c takes back what has not run.
Code *by_vex_run(Exit *exit, VexGuestAMD64State *guest, UWord *request)
{
    Row *row = (Row *)exit;
    if (!row->translation)
        row->translation = code_offset(translate(row));
    const Block *block = exit->site;
    Registers *registers = fastpath_registers(guest);
    ULong *count = &registers->counters[block->slot].count;
    Bool counts_later = (block->flags & BLOCK_CALLS) != 0;
    *count += counts_later;
    registers->counted = block;
    *request = run_or_finish(row, guest);
    if (range_holds((Range){exit->target, exit->target + row->size}, guest->guest_RIP))
        return NULL; // VEX has found the fault itself

    instructions_run += row->count;
    registers->counted = NULL;
    if (*request != VEX_TRC_JMP_BORING) {
        run_probes(block, registers);
        return NULL;
    }
    *count -= counts_later;
    return code_at(exit->hole);
}

ULong by_vex_instructions_run(void)
{
    return instructions_run;
}
