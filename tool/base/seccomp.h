// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps the program's seccomp filters from applying to the tool's own system calls.
//
// The kernel cannot tell those from the program's. So each filter is installed with a few more
// instructions in front, which allow a call whose fifth and sixth arguments hold the pass: a random
// number that core_syscall() adds. The program's own calls meet the filter as it was written.
#ifndef ARCGRIND_BASE_SECCOMP_H
#define ARCGRIND_BASE_SECCOMP_H

#include "global.h"

// Filters outlast an exec, and so must the pass. It is 0 until there is a filter.
void seccomp_init(Long inherited_pass);
Long seccomp_pass(void);

// Returns whether the call installs a filter. If so, the program's description of that filter is
// changed until seccomp_after_syscall(). No thread runs in between.
Bool seccomp_before_syscall(UInt number, const UWord *arguments);
void seccomp_after_syscall(void);

#endif
