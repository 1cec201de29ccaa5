// SPDX-License-Identifier: GPL-2.0-or-later
// thrower reloads the stack pointer of catcher's frame and jumps to another function, which goes
// on in that frame. V8 throws its exceptions in this way.
#include "known.h"

LEAF(work, 100)

void catcher(void);
ASM_FN(catcher, "sub $24,%rsp; mov %rsp,%rdx; call middle; ud2");
ASM_FN(middle, "call thrower; ud2");
ASM_FN(thrower, "mov %rdx,%rsp; mov handler(%rip),%rax; jmp *%rax");
ASM_FN(catch_block, "call work; add $24,%rsp; ret");

void catch_block(void);
void (*handler)(void) = catch_block;

int main(void)
{
    REPEAT(10) catcher();
}
