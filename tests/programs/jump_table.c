// SPDX-License-Identifier: GPL-2.0-or-later
// An indirect jump goes to one of two labels, 100,000 times each.
#include "known.h"

NAKED(dispatch, "lea 2f(%rip),%rax; lea 3f(%rip),%rdx; mov $200000,%ecx;"
                "1: xchg %rax,%rdx; jmp *%rax; 2: nop; 3: dec %ecx; jnz 1b; ret")

int main(void)
{
    dispatch();
}
