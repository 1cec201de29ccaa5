// SPDX-License-Identifier: GPL-2.0-or-later
// Takes its return address off the stack, loops and calls, and puts it back, as vfork does.
#include "known.h"

LEAF(work, 100)
NAKED(pops_early, "pop %rsi; mov $5,%edx; 1: call work; dec %edx; jnz 1b; push %rsi; ret")

int main(void)
{
    REPEAT(10) pops_early();
    work();
}
