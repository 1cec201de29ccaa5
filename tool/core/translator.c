// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/translator.h"

#if defined(VGA_amd64)
#define OF_GUEST(name) guest_amd64_##name
#define GUEST_ARCHITECTURE VexArchAMD64
#elif defined(VGA_x86)
#define OF_GUEST(name) guest_x86_##name
#define GUEST_ARCHITECTURE VexArchX86
#else
#define OF_GUEST(name) guest_arm64_##name
#define GUEST_ARCHITECTURE VexArchARM64
#endif

typedef IRExpr *Specialiser(const HChar *helper, IRExpr **arguments, IRStmt **before, Int count);
typedef Bool NeedsUpdate(Int first, Int last, VexRegisterUpdates updates);

extern void VG_(discard_translations)(Addr, ULong, const HChar *);
extern Addr VG_(redir_do_lookup)(Addr, Bool *);
extern CodeChecks VG_(clo_smc_check);
extern VexControl vex_control;
extern __attribute__((noreturn)) void (*vex_failure_exit)(void);
extern void (*vex_log_bytes)(const HChar *, SizeT);
extern Specialiser OF_GUEST(spechelper);
extern NeedsUpdate OF_GUEST(state_requires_precise_mem_exns);
extern IRSB *do_iropt_BB(IRSB *, Specialiser *, NeedsUpdate *, VexRegisterUpdates, Addr, VexArch);

void core_discard_translations(Range range)
{
    VG_(discard_translations)(range.start, range.end - range.start, "arcgrind");
}

Bool core_redirects(Addr address)
{
    return VG_(redir_do_lookup)(address, NULL) != address;
}

CodeChecks core_swap_code_checks(CodeChecks checks)
{
    CodeChecks before = VG_(clo_smc_check);
    VG_(clo_smc_check) = checks;
    return before;
}

VexHandlers core_swap_vex_handlers(VexHandlers handlers)
{
    VexHandlers before = {vex_failure_exit, vex_log_bytes};
    vex_failure_exit = handlers.fail;
    vex_log_bytes = handlers.log;
    return before;
}

VexControl *core_vex_settings(void)
{
    return &vex_control;
}

IRSB *core_optimise(IRSB *in, Addr address, VexRegisterUpdates updates)
{
    return do_iropt_BB(in, OF_GUEST(spechelper), OF_GUEST(state_requires_precise_mem_exns), updates,
                       address, GUEST_ARCHITECTURE);
}
