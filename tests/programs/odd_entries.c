// SPDX-License-Identifier: GPL-2.0-or-later
// Control crosses into another function in ways that compilers seldom use.
#include "known.h"

LEAF(work, 100)

void calls_middle(void), ends_in_call(void), ends_in_branch(void), ends_in_syscall(void);
ASM_FN(two_entries, "nop; nop; .Lsecond: nop; ret");
ASM_FN(calls_middle, "call two_entries; call .Lsecond; ret");
ASM_FN(ends_in_call, "call work");
ASM_FN(after_call, "nop; ret");
ASM_FN(ends_in_branch, "mov $5,%ecx; 1: dec %ecx; jnz 1b");
ASM_FN(after_branch, "nop; ret");
ASM_FN(ends_in_syscall, "mov $39,%eax; syscall");
ASM_FN(after_syscall, "nop; ret");

int main(void)
{
    REPEAT(10)
    {
        calls_middle();
        ends_in_call();
        ends_in_branch();
        ends_in_syscall();
    }
}
