// SPDX-License-Identifier: GPL-2.0-or-later
// measured runs on a fiber, and yields to main 100 times from step.
#include "fibers.h"

LEAF(inside, 1000)
LEAF(outside, 1000)

static void *main_sp, *fiber_sp;

FN void step(void)
{
    switch_stack(&fiber_sp, main_sp);
    inside();
}

FN void measured(void)
{
    REPEAT(100) step();
}

FN void fiber(void)
{
    measured();
    outside();
    switch_stack(&fiber_sp, main_sp);
}

int main(void)
{
    static Stack stack;
    fiber_sp = fiber_on(&stack, fiber);
    REPEAT(101)
    {
        switch_stack(&main_sp, fiber_sp);
        outside();
    }
}
