// SPDX-License-Identifier: GPL-2.0-or-later
// spin is inlined into middle, and middle into host; middle also makes a real call.
#include "known.h"

LEAF(work, 2000)

INLINE void spin(void)
{
    __asm__ volatile("mov $500,%%ecx; 1: dec %%ecx; jnz 1b" : : : "ecx", "cc");
}

INLINE void middle(void)
{
    spin();
    work();
    __asm__ volatile("nop");
}

FN int host(void)
{
    middle();
    return 0;
}

int main(void)
{
    REPEAT(100) host();
}
