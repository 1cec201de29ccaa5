// SPDX-License-Identifier: GPL-2.0-or-later
// Forks inside a signal handler. Both processes return from it and go on.
#include "posix.h"

LEAF(before, 100000)
LEAF(after, 1000)

HANDLER(handler)
{
    if (fork() != 0)
        await_child();
}

FN void raiser(void)
{
    before();
    raise(SIGUSR1);
    after();
}

int main(void)
{
    catch_signal(SIGUSR1, handler, 0);
    raiser();
}
