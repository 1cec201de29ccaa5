// SPDX-License-Identifier: GPL-2.0-or-later
// even and odd call each other to a depth of 1000, ten times over, and each calls work.
#include "known.h"

LEAF(work, 100)

void even(long depth);
ASM_FN(even, "call work; call odd; ret");
ASM_FN(odd, "call work; sub $2,%rdi; jz 1f; call even; 1: ret");

int main(void)
{
    REPEAT(10) even(1000);
}
