// SPDX-License-Identifier: GPL-2.0-or-later
// Inlined functions that start with a loop, are used twice, are not always reached, or are open
// at a dump.
#include <callgrind.h>

#include "known.h"

LEAF(work, 100)

INLINE void countdown(long times)
{
    __asm__ volatile("1: dec %0; jnz 1b" : "+D"(times) : : "cc");
}

INLINE void three(void)
{
    __asm__ volatile("nop; nop; nop");
}

INLINE void rare(void)
{
    __asm__ volatile("nop; nop");
}

INLINE void wrapper(void (*callee)(void))
{
    __asm__ volatile("nop");
    callee();
    __asm__ volatile("nop");
}

FN void dumper(void)
{
    work();
    CALLGRIND_DUMP_STATS;
    work();
}

FN void loops_first(long times)
{
    countdown(times);
}

FN void uses_twice(void)
{
    three();
    work();
    three();
}

FN void sometimes(long round)
{
    if (round % 5 == 0)
        rare();
    three();
}

FN void dumps(void)
{
    wrapper(dumper);
}

int main(void)
{
    REPEAT(10)
    {
        loops_first(50);
        uses_twice();
        sometimes(left);
    }
    dumps();
}
