// SPDX-License-Identifier: GPL-2.0-or-later
// caller calls an indirect function 1000 times, and its resolver picks chosen.
#include "known.h"

LEAF(chosen, 100)

FN void (*resolver(void))(void)
{
    return chosen;
}

void picked(void) __attribute__((ifunc("resolver")));
NAKED(caller, "push %rbx; mov $1000,%ebx; 1: call picked@PLT; dec %ebx; jnz 1b; pop %rbx; ret")

int main(void)
{
    caller();
}
