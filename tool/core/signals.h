// SPDX-License-Identifier: GPL-2.0-or-later
// The core's signal handlers, which its public headers do not show.
#ifndef ARCGRIND_CORE_SIGNALS_H
#define ARCGRIND_CORE_SIGNALS_H

#include "global.h"
#include "pub_tool_vki.h"

// Returns whether it has dealt with the signal. It runs on the thread's alternate stack.
typedef Bool FaultCatcher(Int signal, const vki_siginfo_t *info, struct vki_ucontext *context);
// This must come before the core installs its handlers. The second tells whether it has worked.
void core_catch_faults_first(FaultCatcher *catcher);
Bool core_lets_faults_be_caught(void);

#endif
