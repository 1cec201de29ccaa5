// SPDX-License-Identifier: GPL-2.0-or-later
// visit calls hop, which jumps to visit: the stack grows, so this is recursion and no chain.
#include "known.h"

void visit(long depth);
ASM_FN(visit, "dec %rdi; jz 1f; call hop; 1: ret");
ASM_FN(hop, "jmp visit");

int main(void)
{
    visit(3);
}
