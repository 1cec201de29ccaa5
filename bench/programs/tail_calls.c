// SPDX-License-Identifier: GPL-2.0-or-later
// A threaded interpreter: each operation ends by jumping to the next. Needs -O2.
// usage: tail_calls STEPS
#include <stdlib.h>

typedef long Operation(long steps, long value);

static Operation add, rotate, flip;
static Operation *volatile const program[] = {add, rotate, add, flip, rotate};

static inline long dispatch(long steps, long value)
{
    return steps == 0 ? value : program[steps % 5](steps - 1, value);
}

static long add(long steps, long value)
{
    return dispatch(steps, value + 3);
}

static long rotate(long steps, long value)
{
    return dispatch(steps, (value >> 1) | ((value & 1) << 15));
}

static long flip(long steps, long value)
{
    return dispatch(steps, value ^ 0xff);
}

int main(int argc, char **argv)
{
    return dispatch(argc > 1 ? strtol(argv[1], NULL, 10) : 0, 1) < 0;
}
