// SPDX-License-Identifier: GPL-2.0-or-later
// scheduler resumes two coroutines in turn; each calls a step function that works and yields.
#include "contexts.h"

LEAF(work_a, 1000)
LEAF(work_b, 2000)
LEAF(work_scheduler, 4000)

static ucontext_t home;
static Coroutine first, second;

FN void step_a(void)
{
    work_a();
    swapcontext(&first.context, &home);
}

FN void step_b(void)
{
    work_b();
    swapcontext(&second.context, &home);
}

FN void coroutine_a(void)
{
    for (;;)
        step_a();
}

FN void coroutine_b(void)
{
    for (;;)
        step_b();
}

FN void scheduler(void)
{
    REPEAT(1000)
    {
        swapcontext(&home, &first.context);
        swapcontext(&home, &second.context);
        work_scheduler();
    }
}

int main(void)
{
    prepare(&first, coroutine_a, NULL);
    prepare(&second, coroutine_b, NULL);
    scheduler();
}
