// SPDX-License-Identifier: GPL-2.0-or-later
// In a fiber, loop passes an array that grows from round to round to use, which yields or, with
// an argument, throws.
#include "contexts.h"

extern "C" {
LEAF(after, 1000)

static ucontext_t home;
static Coroutine coroutine;
static bool throws;

FN void use(char *array)
{
    array[0] = 0;
    if (throws)
        throw 1;
    swapcontext(&coroutine.context, &home);
}

FN void loop()
{
    REPEAT(3)
    {
        char array[8192 - left * left * 900];
        try {
            use(array);
        } catch (int) {
        }
        after();
    }
}

FN void fiber()
{
    loop();
}
}

int main(int argc, UNUSED char **argv)
{
    throws = argc > 1;
    prepare(&coroutine, fiber, &home);
    REPEAT(throws ? 1 : 4) swapcontext(&home, &coroutine.context);
}
