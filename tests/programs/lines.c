// SPDX-License-Identifier: GPL-2.0-or-later
// A loop of 10 rounds on known lines, with two instructions from another file. The offset of
// each line's first instruction is in its comment.
#include "known.h"

LEAF(work, 100)

FN __attribute__((naked)) void loop(void)
{
#line 10 "loop.c"
    __asm__("mov $10,%edx");          // 0
    __asm__("1: test $3,%dl; jz 2f"); // 5
    __asm__("call work");             // 10
#line 5 "helper.h"
    __asm__("nop; jmp 3f"); // 15
#line 13 "loop.c"
    __asm__("2: nop");              // 18
    __asm__("3: dec %edx; jnz 1b"); // 19
    __asm__("ret");                 // 23
}

int main(void)
{
    loop();
}
