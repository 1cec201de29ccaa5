// SPDX-License-Identifier: GPL-2.0-or-later
// descend calls itself 1,000,000 deep, at 5 instructions a level, and then calls bottom.
#include "known.h"

LEAF(bottom, 1000)

void descend(long depth);
ASM_FN(descend, "test %rdi,%rdi; jz 1f; dec %rdi; call descend; ret; 1: call bottom; ret");

int main(void)
{
    descend(1000000);
}
