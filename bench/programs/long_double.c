// SPDX-License-Identifier: GPL-2.0-or-later
// The long double functions of libm, which are x87 code and so cannot be copied.
// usage: long_double ROUNDS
#include <math.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    long double sum = 0;
    for (long i = argc > 1 ? strtol(argv[1], NULL, 10) : 0; i > 0; i--)
        sum += expl(1.0L / i) + logl(i) + powl(1.1L, i % 17 + 0.5L);
    return sum < 0;
}
