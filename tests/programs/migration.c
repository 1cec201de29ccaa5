// SPDX-License-Identifier: GPL-2.0-or-later
// One fiber is resumed by 20 threads in turn, each of which has ended before the next starts.
#include "fibers.h"
#include "posix.h"

LEAF(work_fiber, 10000)
LEAF(work_host, 40000)

static void *host_sp, *fiber_sp;

FN void step(void)
{
    work_fiber();
    switch_stack(&fiber_sp, host_sp);
}

FN void job(void)
{
    for (;;)
        step();
}

FN void fiber(void)
{
    job();
}

THREAD(host)
{
    switch_stack(&host_sp, fiber_sp);
    work_host();
    return NULL;
}

int main(void)
{
    static Stack stack;
    fiber_sp = fiber_on(&stack, fiber);
    REPEAT(20) run_thread(host, NULL);
}
