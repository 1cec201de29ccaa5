// SPDX-License-Identifier: GPL-2.0-or-later
// locate reads its own address with a call to the next instruction and a pop.
#include "known.h"

#ifdef __x86_64__
#define POP "pop %rax"
#else
#define POP "pop %eax"
#endif

LEAF(work, 1000)
NAKED(locate, "call 1f; 1: " POP "; call work; ret")

int main(void)
{
    REPEAT(100) locate();
}
