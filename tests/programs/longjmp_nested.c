// SPDX-License-Identifier: GPL-2.0-or-later
// main calls outer > middle > inner, which works and then longjmps back; main then calls after.
#include <setjmp.h>

#include "known.h"

LEAF(work, 1000)
LEAF(after, 100000)

static jmp_buf home;

FN void inner(void)
{
    work();
    _longjmp(home, 1);
}

FN void middle(void)
{
    inner();
    work();
}

FN void outer(void)
{
    middle();
    work();
}

int main(void)
{
    REPEAT(100)
    {
        if (!_setjmp(home))
            outer();
        after();
    }
}
