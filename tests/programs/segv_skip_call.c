// SPDX-License-Identifier: GPL-2.0-or-later
// probe faults on its third instruction, and the handler moves on past the call of never.
#include "posix.h"

LEAF(never, 100)
LEAF(work, 1000)

extern char recover[] __attribute__((visibility("hidden")));
void probe(char *address);
ASM_FN(probe, "nop; nop; movb $1,(%rdi); .rept 30; nop; .endr; call never;"
              "recover: nop; call work; ret");

HANDLER(handler)
{
    SAVED(RIP) = (greg_t)recover;
}

int main(void)
{
    catch_signal(SIGSEGV, handler, 0);
    REPEAT(100) probe(NULL);
}
