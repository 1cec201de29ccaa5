// SPDX-License-Identifier: GPL-2.0-or-later
// Does little but call and return: directly, through a pointer and recursively.
// usage: calls ROUNDS
#include <stdlib.h>

// Keeps the compiler from turning a call into a jump or a loop.
#define KEEP(value) __asm__ volatile("" : "+r"(value))

__attribute__((noinline)) static long increment(long value)
{
    KEEP(value);
    return value + 1;
}

static long (*volatile indirect)(long) = increment;

__attribute__((noinline)) static long descend(int depth, long value)
{
    value = depth == 0 ? indirect(value) : descend(depth - 1, increment(value));
    KEEP(value);
    return value;
}

int main(int argc, char **argv)
{
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    long value = 0;
    for (long round = 0; round < rounds; round++)
        value = descend(4, value);
    return value != rounds * 5;
}
