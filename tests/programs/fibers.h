// SPDX-License-Identifier: GPL-2.0-or-later
// Hand-written fibers, switched by a return or, with -DSWITCH_BY_JUMP, by an indirect jump.
#ifndef FIBERS_H
#define FIBERS_H

#include "known.h"

enum { STACK_WORDS = 8192, SAVED_REGISTERS = 6 };

typedef struct {
    _Alignas(16) void *words[STACK_WORDS];
} Stack;

#define SWAP_REGISTERS                                                                             \
    "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15;"                            \
    "mov %rsp,(%rdi); mov %rsi,%rsp;"                                                              \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx;"

// Costs 15 instructions, or 16 by jump.
void switch_stack(void **save, void *to);
#ifdef SWITCH_BY_JUMP
ASM_FN(switch_stack, SWAP_REGISTERS "pop %r8; jmp *%r8");
#else
ASM_FN(switch_stack, SWAP_REGISTERS "ret");
#endif

// What to switch to in order to start `entry`, which must not return, just below `top`.
INLINE void *fiber_below(void **top, void (*entry)(void))
{
    top[-1] = NULL;
    top[-2] = (void *)entry;
    return top - 2 - SAVED_REGISTERS;
}

INLINE void *fiber_on(Stack *stack, void (*entry)(void))
{
    return fiber_below(stack->words + STACK_WORDS, entry);
}

#endif
