// SPDX-License-Identifier: GPL-2.0-or-later
// driver and fiber hand over 100 times each way, by the instructions that -DSTYLE names.
#include "fibers.h"

LEAF(work_fiber, 1000)
LEAF(work_driver, 4000)

// Each exchanges the stack pointer with *%rdi, which points at an address to go on from.
#define BY_EXCHANGE "xchg %rsp,(%rdi); ret"
#define BY_LEAVE                                                                                   \
    "push %rbp; mov (%rdi),%rbp; sub $8,%rbp; lea 8(%rsp),%rax; mov %rax,(%rdi); leave; ret"
#define BY_POP "push (%rdi); lea 8(%rsp),%rax; mov %rax,(%rdi); pop %rsp; ret"
#define BY_DIFFERENCE "mov (%rdi),%rax; mov %rsp,(%rdi); sub %rsp,%rax; add %rax,%rsp; ret"
#define BY_HELPER "xchg %rsp,(%rdi); call nothing; ret"
#define BY_SECOND_HALF "xchg %rsp,(%rdi); jmp nothing"
#define BY_BRANCH "xchg %rsp,(%rdi); test %rdi,%rdi; jnz 1f; ud2; 1: pop %rax; jmp *%rax"

void *other_sp;

NAKED(nothing, "ret")

#ifdef STYLE
NAKED(hand_over, STYLE)
#define HAND_OVER "lea other_sp(%rip),%rdi; call hand_over;"
#else
#define HAND_OVER "lea 1f(%rip),%rax; push %rax; xchg %rsp,other_sp(%rip); pop %rax; jmp *%rax; 1:"
#endif

NAKED(step, "call work_fiber;" HAND_OVER "ret")
NAKED(fiber, "2: call step; jmp 2b")
NAKED(turn, HAND_OVER "call work_driver; ret")
NAKED(driver, "push %rbp; push $100; 2: call turn; decq (%rsp); jnz 2b; pop %rax; pop %rbp; ret")

int main(void)
{
    static Stack stack;
    other_sp = (void **)fiber_on(&stack, fiber) + SAVED_REGISTERS;
    driver();
}
