// SPDX-License-Identifier: GPL-2.0-or-later
// Writes 10 nops and a return to a page and calls them, then 40 at the same address.
#include "posix.h"

void run_short(void *code), run_long(void *code);
ASM_FN(run_short, "call *%rdi; ret");
ASM_FN(run_long, "call *%rdi; ret");

FN void emit(unsigned char *code, int nops)
{
    memset(code, 0x90, nops);
    code[nops] = 0xc3;
}

int main(void)
{
    unsigned char *code = map_memory(PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    REPEAT(100)
    {
        emit(code, 10);
        run_short(code);
        emit(code, 40);
        run_long(code);
    }
}
