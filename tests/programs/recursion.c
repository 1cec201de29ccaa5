// SPDX-License-Identifier: GPL-2.0-or-later
// descend is active four times over, and each activation calls work.
#include "known.h"

LEAF(work, 100)

void descend(long depth);
ASM_FN(descend, "call work; dec %rdi; jz 1f; call descend; 1: ret");

int main(void)
{
    descend(4);
}
