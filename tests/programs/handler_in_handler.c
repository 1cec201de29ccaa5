// SPDX-License-Identifier: GPL-2.0-or-later
// A handler interrupts itself until it is three deep. The innermost jumps into the outermost.
#include <setjmp.h>

#include "posix.h"

LEAF(work, 10000)
LEAF(landed, 100)
LEAF(after, 1000)

static sigjmp_buf outermost;
static int depth;

HANDLER(handler)
{
    work();
    if (++depth == 3)
        siglongjmp(outermost, 1);
    if (depth == 2 || !sigsetjmp(outermost, 1))
        raise(SIGUSR1);
    landed();
}

FN void raiser(void)
{
    depth = 0;
    raise(SIGUSR1);
    after();
}

int main(void)
{
    catch_signal(SIGUSR1, handler, SA_NODEFER);
    REPEAT(10) raiser();
}
