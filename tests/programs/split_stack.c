// SPDX-License-Identifier: GPL-2.0-or-later
// A thread recurses 100 deep in large frames, so that -fsplit-stack adds segments to its stack.
#include "posix.h"

ASM_FN(work, "nop; ret");
void work(void);

FN void descend(int depth)
{
    volatile char frame[20000];
    frame[0] = (char)depth;
    if (frame[0])
        descend(depth - 1);
    work();
}

THREAD(body)
{
    REPEAT(3) descend(99);
    return NULL;
}

int main(void)
{
    run_thread(body, NULL);
}
