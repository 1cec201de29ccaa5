// SPDX-License-Identifier: GPL-2.0-or-later
// countdown is a loop whose head is the function's first instruction.
#include "known.h"

void countdown(long times);
ASM_FN(countdown, "1: dec %rdi; jnz 1b; ret");

int main(void)
{
    countdown(8000000);
}
