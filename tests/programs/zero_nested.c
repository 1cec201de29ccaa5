// SPDX-License-Identifier: GPL-2.0-or-later
// Zeroes the counters inside outer > inner.
#include <callgrind.h>

#include "known.h"

LEAF(early, 100000)
LEAF(late, 1000)

FN void inner(void)
{
    REPEAT(10) early();
    CALLGRIND_ZERO_STATS;
    REPEAT(3) late();
}

FN void outer(void)
{
    early();
    inner();
    late();
}

int main(void)
{
    outer();
}
