// SPDX-License-Identifier: GPL-2.0-or-later
// Instrumentation starts inside outer > middle > inner, which all work and return.
#include <callgrind.h>

#include "known.h"

LEAF(unseen, 100000)
LEAF(work_inner, 1000)
LEAF(work_middle, 2000)
LEAF(work_outer, 4000)

FN void inner(void)
{
    unseen();
    CALLGRIND_START_INSTRUMENTATION;
    work_inner();
}

FN void middle(void)
{
    inner();
    work_middle();
}

FN void outer(void)
{
    middle();
    work_outer();
}

int main(void)
{
    outer();
    CALLGRIND_STOP_INSTRUMENTATION;
    unseen();
}
