// SPDX-License-Identifier: GPL-2.0-or-later
// touch stores to a protected page between two runs of 20 nops. The handler unprotects the page,
// and the store is tried again.
#include "posix.h"

LEAF(after, 1000)

static char *page;

void touch(char *address);
ASM_FN(touch, ".rept 20; nop; .endr; movb $1,(%rdi); .rept 20; nop; .endr; ret");

HANDLER(handler)
{
    mprotect(page, PAGE, PROT_READ | PROT_WRITE);
}

int main(void)
{
    page = map_memory(PAGE, PROT_NONE);
    catch_signal(SIGSEGV, handler, 0);
    REPEAT(100)
    {
        mprotect(page, PAGE, PROT_NONE);
        touch(page);
        after();
    }
}
