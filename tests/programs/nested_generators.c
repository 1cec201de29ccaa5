// SPDX-License-Identifier: GPL-2.0-or-later
// main drains a generator that drains another, whose stack lies in its frame. Both run to their
// end, 10 times over.
#include "contexts.h"

LEAF(produce, 100)
LEAF(filter, 200)
LEAF(consume, 400)

static ucontext_t in_main;
static Coroutine outer, *inner;

FN void source(void)
{
    REPEAT(5)
    {
        produce();
        swapcontext(&inner->context, &outer.context);
    }
}

FN void relay(void)
{
    char area[sizeof outer.stack / 4];
    static Coroutine nested;
    inner = &nested;
    prepare(inner, source, &outer.context);
    nested.context.uc_stack = (stack_t){.ss_sp = area, .ss_size = sizeof area};
    makecontext(&nested.context, source, 0);
    REPEAT(6)
    {
        swapcontext(&outer.context, &inner->context);
        filter();
        swapcontext(&outer.context, &in_main);
    }
}

int main(void)
{
    REPEAT(10)
    {
        prepare(&outer, relay, &in_main);
        for (int i = 0; i < 7; i++) {
            swapcontext(&in_main, &outer.context);
            consume();
        }
    }
}
