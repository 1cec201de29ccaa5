// SPDX-License-Identifier: GPL-2.0-or-later
// caller calls a shared library's function 1000 times, at 3 instructions a round and 4 more.
// With -DLIBRARY this file is the library.
#include "known.h"

#ifdef LIBRARY
LEAF(library_work, 20000)
#else
#ifndef TARGET
#define TARGET "library_work@PLT"
#endif
NAKED(caller, "push %rbx; mov $1000,%ebx; 1: call " TARGET "; dec %ebx; jnz 1b; pop %rbx; ret")

#ifdef ADDRESS_TAKEN
NAKED(address, "mov library_work@GOTPCREL(%rip),%rax; ret")
#endif

int main(void)
{
    caller();
}
#endif
