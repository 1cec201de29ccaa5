// SPDX-License-Identifier: GPL-2.0-or-later
// helper is both inlined and called out of line.
#include "known.h"

INLINE void helper(void)
{
    __asm__ volatile("nop; nop");
}

FN void one(void)
{
    helper();
}

static void (*volatile pointer)(void) = helper;

int main(void)
{
    REPEAT(10)
    {
        one();
        pointer();
    }
}
