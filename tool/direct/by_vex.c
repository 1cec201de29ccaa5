// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/by_vex.h"

#include "libvex_trc_values.h"
#include "tool/core/dispatcher.h"
#include "tool/instrument/clock_ir.h"
#include "tool/instrument/exact_faults.h"
#include "tool/instrument/translation.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/simulators.h"

// VEX translates so many instructions at once, whatever they are.
enum { LONGEST_ROW = 16, LONGEST_TRANSLATION = 60000 };

typedef struct {
    Exit exit; // its target is the first instruction
    UShort count, size;
    CodeOffset translation; // 0 until it first runs
} Row;

static UWord (*run_translation)(VexGuestAMD64State *guest, const Code *translation);
static const Code *on_exit;
static ULong instructions_run;

//               push the registers that C keeps;  mov rbp, guest;  jmp translation
//     on_exit:  mov rax, rbp;  pop the registers;  ret
void by_vex_init(void)
{
    run_translation = (__typeof__(run_translation))code_here();
    gates_emit_prologue();
    load(RBP, in(RDI));
    jump_through(in(RSI));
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

const Step *by_vex_emit(const Portion *portion, const Step *first)
{
    const Step *last = first;
    while (last < portion->last && last - first + 1 < LONGEST_ROW && joins_row(last + 1))
        last++;
    Row row = {{EXIT_BY_VEX, .target = first->address, .site = portion->block},
               .count = last - first + 1,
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
    guest->guest_RIP = exit->target;
    *request = run_translation(guest, code_at(row->translation));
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
