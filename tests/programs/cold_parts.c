// SPDX-License-Identifier: GPL-2.0-or-later
// More ways into and out of the cold part of a function.
#include "known.h"

LEAF(work, 100)

// Visits its cold part in each of 1000 rounds, with registers pushed.
void loops(void);
ASM_FN(loops, "push %rbx; mov $1000,%ebx; .Lround: jmp loops.cold; .Lnext: dec %ebx; jnz .Lround;"
              "pop %rbx; ret");
ASM_FN(loops.cold, "call work; lea .Lnext(%rip),%rax; jmp *%rax");

// Enters its cold part in the middle, which returns for it.
void leaves(void);
ASM_FN(leaves, "push %rbx; jmp .Lsecond_entry");
ASM_FN(leaves.cold, "ud2; .Lsecond_entry: call work; pop %rbx; ret");

// Calls itself from its cold part, which then jumps back.
void recurses(long depth);
ASM_FN(recurses, "dec %rdi; jnz recurses.cold; .Ldone: call work; ret");
ASM_FN(recurses.cold, "call recurses; jmp .Ldone");

int main(void)
{
    loops();
    leaves();
    recurses(2);
}
