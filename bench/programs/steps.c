// SPDX-License-Identifier: GPL-2.0-or-later
// The shared library of plt_calls.c: two steps of a generator of random numbers.
#include "steps.h"

unsigned long shift_bits(unsigned long state)
{
    state ^= state << 13;
    state ^= state >> 7;
    return state ^ (state << 17);
}

unsigned long multiply_bits(unsigned long state)
{
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9UL;
    return (state ^ (state >> 27)) * 0x94D049BB133111EBUL;
}
