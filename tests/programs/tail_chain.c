// SPDX-License-Identifier: GPL-2.0-or-later
// ping and pong jump to each other 2,000,000 times in constant stack.
#include "known.h"

void run(void);
ASM_FN(run, "mov $2000000,%edi; call ping; ret");
ASM_FN(ping, "nop; jmp pong");
ASM_FN(pong, "dec %rdi; jz 1f; jmp ping; 1: ret");

int main(void)
{
    run();
}
