// SPDX-License-Identifier: GPL-2.0-or-later
// wrapper jumps into the middle of shared, and lead falls through into follower.
#include "known.h"

void wrapper(void), lead(void);
ASM_FN(shared, "mov $1,%ecx; .Lmiddle: dec %ecx; jnz .Lmiddle; ret");
ASM_FN(wrapper, "mov $500,%ecx; jmp .Lmiddle");
ASM_FN(lead, "nop; nop");
ASM_FN(follower, "mov $500,%ecx; 1: dec %ecx; jnz 1b; ret");

int main(void)
{
    REPEAT(100)
    {
        wrapper();
        lead();
    }
}
