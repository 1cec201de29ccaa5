// SPDX-License-Identifier: GPL-2.0-or-later
// Two coroutines take turns on one stack, whose contents are copied away and back, as greenlet
// does.
#include "fibers.h"
#include "posix.h"

enum { USED_WORDS = 64 };

LEAF(work_a, 1000)
LEAF(work_b, 2000)

static void *main_sp, *fiber_sp;

FN void step_a(void)
{
    switch_stack(&fiber_sp, main_sp);
    work_a();
}

FN void step_b(void)
{
    switch_stack(&fiber_sp, main_sp);
    work_b();
}

FN void task_a(void)
{
    for (;;)
        step_a();
}

FN void task_b(void)
{
    for (;;)
        step_b();
}

int main(void)
{
    static Stack stack;
    static struct {
        void *sp, *words[USED_WORDS];
    } saved[2];
    void **used = stack.words + STACK_WORDS - USED_WORDS;
    for (int turn = 0; turn < 202; turn++) {
        memcpy(used, saved[turn % 2].words, sizeof saved->words);
        switch_stack(&main_sp,
                     turn < 2 ? fiber_on(&stack, turn ? task_b : task_a) : saved[turn % 2].sp);
        memcpy(saved[turn % 2].words, used, sizeof saved->words);
        saved[turn % 2].sp = fiber_sp;
    }
}
