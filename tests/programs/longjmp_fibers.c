// SPDX-License-Identifier: GPL-2.0-or-later
// A coroutine that makecontext starts and that longjmp suspends and resumes, as in QEMU.
#include <setjmp.h>

#include "contexts.h"
#include "posix.h"

LEAF(work_fiber, 1000)
LEAF(work_driver, 4000)

static jmp_buf in_driver, in_fiber;

FN void transfer(jmp_buf from, jmp_buf to)
{
    if (!_setjmp(from))
        _longjmp(to, 1);
}

FN void step(void)
{
    transfer(in_fiber, in_driver);
    work_fiber();
}

FN void fiber(void)
{
    for (;;)
        step();
}

FN void driver(Coroutine *coroutine)
{
    prepare(coroutine, fiber, NULL);
    if (!_setjmp(in_driver))
        setcontext(&coroutine->context);
    REPEAT(1000)
    {
        transfer(in_driver, in_fiber);
        work_driver();
    }
}

int main(int argc, char **argv)
{
    static Coroutine below;
    Coroutine in_frame;
    driver(MODE("frame") ? &in_frame : &below);
}
