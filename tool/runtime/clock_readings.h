// SPDX-License-Identifier: GPL-2.0-or-later
// --fixed-clock: the system calls and instructions by which a program learns the time. The core
// hides the vDSO, so no reading passes them by.
#ifndef ARCGRIND_RUNTIME_CLOCK_READINGS_H
#define ARCGRIND_RUNTIME_CLOCK_READINGS_H

#include "tool/base/arch.h"

// Replaces the time in the results of a system call.
void clock_readings_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result);

// Helpers of generated code.
ULong clock_readings_rdtsc(void);
void clock_readings_rdtscp(VexGuestArchState *guest);

#endif
