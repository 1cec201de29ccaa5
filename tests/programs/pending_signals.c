// SPDX-License-Identifier: GPL-2.0-or-later
// Two signals are unblocked at once, so the second arrives before the first handler has begun.
#include "posix.h"

LEAF(work, 100)

void first(int number), second(int number);
ASM_FN(first, "call work; ret");
ASM_FN(second, "call work; call work; ret");

FN void release(void)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    raise(SIGUSR1);
    raise(SIGUSR2);
    sigprocmask(SIG_SETMASK, &before, NULL);
    usleep(100);
    work();
}

int main(void)
{
    signal(SIGUSR1, first);
    signal(SIGUSR2, second);
    REPEAT(10) release();
}
