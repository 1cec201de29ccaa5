// SPDX-License-Identifier: GPL-2.0-or-later
// hot jumps to its out-of-line part, which jumps back into the middle of hot.
#include "known.h"

LEAF(work, 1000)

void hot(int unlikely);
ASM_FN(hot, "test %edi,%edi; jnz hot.cold; .Lback: mov $500,%ecx; 1: dec %ecx; jnz 1b;"
            "call work; ret");
ASM_FN(hot.cold, "nop; jmp .Lback");

int main(void)
{
    REPEAT(100) hot(1);
}
