// SPDX-License-Identifier: GPL-2.0-or-later
// Coroutines made with makecontext.
#ifndef CONTEXTS_H
#define CONTEXTS_H

#include <ucontext.h>

#include "known.h"

typedef struct {
    ucontext_t context;
    char stack[1 << 16];
} Coroutine;

// When `entry` returns, `next` is resumed.
static FN void prepare(Coroutine *coroutine, void (*entry)(void), ucontext_t *next)
{
    getcontext(&coroutine->context);
    coroutine->context.uc_stack.ss_sp = coroutine->stack;
    coroutine->context.uc_stack.ss_size = sizeof coroutine->stack;
    coroutine->context.uc_link = next;
    makecontext(&coroutine->context, entry, 0);
}

#endif
