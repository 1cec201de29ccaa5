// SPDX-License-Identifier: GPL-2.0-or-later
// Inside outer > inner, works and requests a dump three times, the last with a label.
#include <callgrind.h>

#include "known.h"

LEAF(work, 100000)

FN void inner(void)
{
    REPEAT(2)
    {
        work();
        CALLGRIND_DUMP_STATS;
    }
    work();
    CALLGRIND_DUMP_STATS_AT("third time");
    work();
}

FN void outer(void)
{
    inner();
    work();
}

int main(void)
{
    outer();
}
