// SPDX-License-Identifier: GPL-2.0-or-later
// Jumps out of a recursion, back to its second level, in the way that the argument names. Each
// level has a frame of FRAME bytes.
#include <setjmp.h>

#include "posix.h"

#ifndef FRAME
#define FRAME 8
#endif

LEAF(work, 100)
LEAF(after, 10000)

static int by_context;
static jmp_buf buffer;
static ucontext_t saved;

FN void descend(int level)
{
    volatile char frame[FRAME];
    frame[0] = 0;
    work();
    if (level == 4 && by_context)
        setcontext(&saved);
    if (level == 4)
        longjmp(buffer, 1);
    if (level == 2 && by_context)
        getcontext(&saved);
    else if (level == 2)
        (void)setjmp(buffer);
    if (frame[0]++ == 0)
        descend(level + 1);
    after();
}

int main(int argc, char **argv)
{
    by_context = MODE("setcontext");
    REPEAT(10) descend(1);
}
