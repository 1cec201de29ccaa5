// SPDX-License-Identifier: GPL-2.0-or-later
// 100 fibers in turn are started by a call on a new stack, yield 3 times, and return.
#include "fibers.h"

LEAF(work, 1000)
LEAF(after, 10000)

void *main_sp, *fiber_sp;

FN void body(void)
{
    REPEAT(3)
    {
        work();
        switch_stack(&fiber_sp, main_sp);
    }
    work();
}

void start_on(void *top);
ASM_FN(start_on, "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15;"
                 "mov %rsp,main_sp(%rip); mov %rdi,%rsp; call body; mov main_sp(%rip),%rsp;"
                 "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret");

FN void drive(Stack *stack)
{
    start_on(stack->words + STACK_WORDS);
    REPEAT(3)
    {
        after();
        switch_stack(&main_sp, fiber_sp);
    }
    after();
}

int main(int argc, UNUSED char **argv)
{
    static Stack below;
    Stack in_frame;
    REPEAT(100) drive(argc > 1 ? &in_frame : &below);
}
