// SPDX-License-Identifier: GPL-2.0-or-later
// The handler of SIGUSR1 raises SIGUSR2 between two pieces of work.
#include "posix.h"

LEAF(work_outer, 10000)
LEAF(work_inner, 20000)
LEAF(after, 1000)

HANDLER(on_usr2)
{
    work_inner();
}

HANDLER(on_usr1)
{
    work_outer();
    raise(SIGUSR2);
    work_outer();
}

FN void raiser(void)
{
    raise(SIGUSR1);
    after();
}

int main(int argc, char **argv)
{
    static char area[AREA];
    use_alternate_stack(area);
    catch_signal(SIGUSR1, on_usr1, MODE("both") ? SA_ONSTACK : 0);
    catch_signal(SIGUSR2, on_usr2, MODE("both") || MODE("inner") ? SA_ONSTACK : 0);
    REPEAT(100) raiser();
}
