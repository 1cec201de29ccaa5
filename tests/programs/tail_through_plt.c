// SPDX-License-Identifier: GPL-2.0-or-later
// Tail calls between a program and, with -DLIBRARY, its library.
#include "known.h"

#ifdef LIBRARY
#ifdef CONDITIONAL
NAKED(pong, "dec %rdi; nop; jnz ping@PLT; ret")
#else
NAKED(pong, "dec %rdi; jz 1f; jmp ping@PLT; 1: ret")
#endif
#else
NAKED(ping, "nop; jmp pong@PLT")
NAKED(run, "mov $100000,%edi; call ping; ret")

int main(void)
{
    run();
}
#endif
