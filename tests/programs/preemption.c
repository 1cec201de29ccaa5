// SPDX-License-Identifier: GPL-2.0-or-later
// A signal handler switches between two coroutines, each of which raises the signal.
#include "contexts.h"
#include "posix.h"

LEAF(work_a, 10000)
LEAF(work_b, 20000)
LEAF(work_handler, 40000)

static Coroutine coroutines[2];
static int running;

HANDLER(preempt)
{
    running = !running;
    swapcontext(&coroutines[!running].context, &coroutines[running].context);
    work_handler();
}

FN void step_a(void)
{
    raise(SIGUSR1);
    work_a();
}

FN void step_b(void)
{
    raise(SIGUSR1);
    work_b();
}

FN void task_a(void)
{
    REPEAT(100) step_a();
}

FN void task_b(void)
{
    for (;;)
        step_b();
}

int main(void)
{
    ucontext_t home;
    catch_signal(SIGUSR1, preempt, 0);
    prepare(&coroutines[0], task_a, &home);
    prepare(&coroutines[1], task_b, NULL);
    swapcontext(&home, &coroutines[0].context);
}
