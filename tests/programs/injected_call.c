// SPDX-License-Identifier: GPL-2.0-or-later
// The handler makes the interrupted code call a function, as runtimes do to preempt a task.
#include "posix.h"

LEAF(injected, 1000)
LEAF(after, 100)
NAKED(victim, "nop; int3; call after; ret")

HANDLER(handler)
{
    SAVED(RSP) -= 8;
    *(greg_t *)SAVED(RSP) = SAVED(RIP);
    SAVED(RIP) = (greg_t)injected;
}

int main(void)
{
    catch_signal(SIGTRAP, handler, 0);
    REPEAT(10) victim();
}
