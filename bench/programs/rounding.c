// SPDX-License-Identifier: GPL-2.0-or-later
// Runs integer code after it has chosen another rounding mode.
// usage: rounding STEPS
#include <fenv.h>
#include <stdlib.h>

static volatile long sink;

int main(int argc, char **argv)
{
    long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    if (fesetround(FE_UPWARD) != 0)
        return 1;
    for (long step = 0; step < steps; step++)
        if (step & 64)
            sink = step;
    return 0;
}
