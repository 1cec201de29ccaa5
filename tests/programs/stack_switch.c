// SPDX-License-Identifier: GPL-2.0-or-later
// driver and fiber switch stacks by hand, 1000 times each way. The argument says where the
// fiber's stack lies.
#include "fibers.h"
#include "posix.h"

LEAF(work_fiber, 1000)
LEAF(work_driver, 4000)

static void *driver_sp, *fiber_sp;

FN void step(void)
{
    work_fiber();
    switch_stack(&fiber_sp, driver_sp);
}

FN void fiber(void)
{
    for (;;)
        step();
}

THREAD(driver)
{
    Stack own;
    fiber_sp = fiber_on(argument ? argument : &own, fiber);
    REPEAT(1000)
    {
        switch_stack(&driver_sp, fiber_sp);
        work_driver();
    }
    return NULL;
}

int main(int argc, char **argv)
{
    static struct {
        _Alignas(PAGE) char thread[AREA];
        Stack above;
    } fixed;
    Stack in_main;
    if (MODE("above"))
        run_thread_on(fixed.thread, driver, &fixed.above);
    else if (MODE("own-frame"))
        driver(NULL);
    else
        driver(MODE("outer-frame") ? &in_main : &fixed.above);
}
