// SPDX-License-Identifier: GPL-2.0-or-later
// A signal handler switches between two tasks by exchanging the registers that it returns to.
#include "fibers.h"
#include "posix.h"

LEAF(work_a, 10000)
LEAF(work_b, 20000)

static gregset_t other;

HANDLER(preempt)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    for (int i = 0; i <= REG_RIP; i++) {
        greg_t mine = registers[i];
        registers[i] = other[i];
        other[i] = mine;
    }
}

FN void step_a(void)
{
    kill(getpid(), SIGUSR1);
    work_a();
}

FN void step_b(void)
{
    kill(getpid(), SIGUSR1);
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
    static Stack stack;
    catch_signal(SIGUSR1, preempt, 0);
    other[REG_RSP] = (greg_t)&stack.words[STACK_WORDS - 1];
    other[REG_RIP] = (greg_t)task_b;
    task_a();
}
