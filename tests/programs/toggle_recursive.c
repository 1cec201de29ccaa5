// SPDX-License-Identifier: GPL-2.0-or-later
// measured recurses five deep, and works on the way down and up. main works outside it.
#include "known.h"

LEAF(inside, 1000)
LEAF(outside, 1000)

FN void measured(int depth)
{
    inside();
    if (depth > 1)
        measured(depth - 1);
    inside();
}

int main(void)
{
    outside();
    measured(5);
    outside();
}
