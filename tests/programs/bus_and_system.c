// SPDX-License-Identifier: GPL-2.0-or-later
// Three atomic instructions among plain ones, and three system calls of which one sleeps 50 ms.
#include "known.h"

NAKED(atomics, "push %rax; lock incq (%rsp); incq (%rsp); xchg %rax,(%rsp);"
               "lock cmpxchg %rdx,(%rsp); pop %rax; ret")
NAKED(quick_calls, "mov $39,%eax; syscall; mov $39,%eax; syscall; ret")
NAKED(sleeper, "push $50000000; push $0; mov %rsp,%rdi; xor %esi,%esi; mov $35,%eax; syscall;"
               "add $16,%rsp; ret")
NAKED(run, "call atomics; call quick_calls; call sleeper; ret")

int main(void)
{
    run();
}
