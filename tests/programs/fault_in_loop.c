// SPDX-License-Identifier: GPL-2.0-or-later
// scan reads every page of 16, and each read faults once.
#include "posix.h"

enum { SIZE = 16 * PAGE };

void scan(char *pages);
ASM_FN(scan, "mov $16,%ecx; 1: nop; add (%rdi),%al; add $4096,%rdi; dec %ecx; jnz 1b; ret");

HANDLER(handler)
{
    mprotect(info->si_addr, PAGE, PROT_READ);
}

int main(void)
{
    catch_signal(SIGSEGV, handler, 0);
    scan(map_memory(SIZE, PROT_NONE));
}
