// SPDX-License-Identifier: GPL-2.0-or-later
// 1000 fibers, whose stacks of 256 bytes lie side by side, hand over to each other in a ring.
// It goes upwards or, with an argument, downwards. main is one of its members.
#include "fibers.h"

enum { FIBERS = 1000, SMALL_WORDS = 32 };

LEAF(work, 100)

static void *ring[FIBERS + 1];
static int running;

FN void pass_on(void)
{
    int self = running;
    running = (running + 1) % (FIBERS + 1);
    switch_stack(&ring[self], ring[running]);
}

FN void step(void)
{
    work();
    pass_on();
}

FN void fiber(void)
{
    for (;;)
        step();
}

int main(int argc, UNUSED char **argv)
{
    static _Alignas(16) void *stacks[FIBERS][SMALL_WORDS];
    for (int i = 0; i < FIBERS; i++)
        ring[argc > 1 ? FIBERS - i : i + 1] = fiber_below(stacks[i] + SMALL_WORDS, fiber);
    REPEAT(10) pass_on();
}
