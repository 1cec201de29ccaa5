// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/clock_ir.h"

#include "tool/base/options.h"
#include "tool/instrument/ir.h"
#include "tool/runtime/clock_readings.h"
#include "tool/runtime/clock_waits.h"

#if defined(VGA_amd64)

static void replace_helper(IRDirty *call)
{
    if (VG_STREQ(call->cee->name, "amd64g_dirtyhelper_RDTSC"))
        call->cee = mkIRCallee(0, HELPER(clock_readings_rdtsc));
    else if (VG_STREQ(call->cee->name, "amd64g_dirtyhelper_RDTSCP"))
        call->cee = mkIRCallee(0, HELPER(clock_readings_rdtscp));
}

void clock_ir_rewrite(IRSB *block)
{
    if (!options.fixed_clock)
        return;
    for (Int i = 0; i < block->stmts_used; i++)
        if (block->stmts[i]->tag == Ist_Dirty)
            replace_helper(block->stmts[i]->Ist.Dirty.details);
    if (block->jumpkind != Ijk_Sys_syscall)
        return;
    IRDirty *call =
        ir_call(block, NULL, HELPER(clock_waits_redirect), mkIRExprVec_1(IRExpr_GSPTR()));
    Int first = offsetof(VexGuestArchState, guest_RAX),
        end = offsetof(VexGuestArchState, guest_R11);
    call->fxState[call->nFxState++] =
        (__typeof__(call->fxState[0])){Ifx_Modify, first, end - first, 0, 0};
}

#else

void clock_ir_rewrite(IRSB *block UNUSED)
{
}

#endif
