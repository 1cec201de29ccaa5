// SPDX-License-Identifier: GPL-2.0-or-later
// --fixed-clock: sleeps, timeouts and timers. The kernel still lets each take its real length, and
// once it has run out, the fixed clock leaps to its end.
//
// A deadline is by the fixed clock, so the kernel is given another. The program's own may be shared
// or constant, and stays as it is: the system call's register points to ours while the call lasts.
#ifndef ARCGRIND_RUNTIME_CLOCK_WAITS_H
#define ARCGRIND_RUNTIME_CLOCK_WAITS_H

#include "tool/base/arch.h"

// What the clock with this id shows, in nanoseconds.
Long clock_waits_now(ThreadId tid, Int clock);
// Moves the clock past the timers that have expired.
void clock_waits_notice_timers(void);

// A helper of generated code, just before a system call, when the core has not yet read its
// arguments.
void clock_waits_redirect(VexGuestArchState *guest);
void clock_waits_before_syscall(ThreadId tid, UInt number, const UWord *arguments);
void clock_waits_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result);

#endif
