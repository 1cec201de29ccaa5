// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/signals.h"

// The linker sends the core's calls of VG_(sigaction) here. One handler of the core's serves all
// faults, and the core checks that what it has installed is still there.
typedef Int SetAction(Int signal, const vki_sigaction_toK_t *action, vki_sigaction_fromK_t *old);
SetAction set_action_by_core __asm__("__real_vgPlain_sigaction");
SetAction set_action __asm__("__wrap_vgPlain_sigaction");

static FaultCatcher *fault_catcher;
static void (*core_fault_handler)(Int, vki_siginfo_t *, struct vki_ucontext *);

static void handle_fault(Int signal, vki_siginfo_t *info, struct vki_ucontext *context)
{
    if (!fault_catcher(signal, info, context))
        core_fault_handler(signal, info, context);
}

Int set_action(Int signal, const vki_sigaction_toK_t *action, vki_sigaction_fromK_t *old)
{
    Bool is_fault = signal == VKI_SIGSEGV || signal == VKI_SIGBUS || signal == VKI_SIGFPE ||
                    signal == VKI_SIGILL;
    vki_sigaction_toK_t ours;
    if (fault_catcher && is_fault && action && (action->sa_flags & VKI_SA_SIGINFO)) {
        core_fault_handler = (void *)action->ksa_handler;
        ours = *action;
        ours.ksa_handler = (void *)handle_fault;
        ours.sa_flags |= VKI_SA_ONSTACK;
        action = &ours;
    }
    Int result = set_action_by_core(signal, action, old);
    if (result == 0 && old && old->ksa_handler == (void *)handle_fault) {
        old->ksa_handler = (void *)core_fault_handler;
        old->sa_flags &= ~VKI_SA_ONSTACK;
    }
    return result;
}

void core_catch_faults_first(FaultCatcher *catcher)
{
    fault_catcher = catcher;
}

Bool core_lets_faults_be_caught(void)
{
    return core_fault_handler != NULL;
}
