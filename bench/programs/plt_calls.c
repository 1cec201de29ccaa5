// SPDX-License-Identifier: GPL-2.0-or-later
// Calls a shared library through the PLT, about once in 15 instructions.
// usage: plt_calls ROUNDS
#include "steps.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    unsigned long state = 1;
    for (long round = 0; round < rounds; round++)
        state = multiply_bits(shift_bits(state));
    return state == 0;
}
