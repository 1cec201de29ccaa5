// SPDX-License-Identifier: GPL-2.0-or-later
// A timer interrupts a recursion at whatever point it has reached, until that has happened 20
// times.
#include <sys/time.h>

#include "posix.h"

LEAF(tick, 1000)

static volatile int ticks;

HANDLER(handler)
{
    if (ticks < 20) {
        tick();
        ticks++;
    }
}

// Costs 7 instructions for each inner node of a tree and 3 for each leaf.
void tree(long depth);
ASM_FN(tree, "dec %rdi; jz 1f; push %rdi; call tree; pop %rdi; call tree; 1: ret");

int main(void)
{
    catch_signal(SIGALRM, handler, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    tree(22);
    while (ticks < 20)
        pause();
}
