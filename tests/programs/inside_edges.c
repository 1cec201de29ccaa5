// SPDX-License-Identifier: GPL-2.0-or-later
// bench forks a child that returns from it. With an argument it stops instrumentation instead,
// which a thread of main's starts again once bench has returned.
#include <callgrind.h>

#include "posix.h"

LEAF(in_child, 1000)
LEAF(outside, 1000)

FN int bench(int stops)
{
    if (stops)
        CALLGRIND_STOP_INSTRUMENTATION;
    return stops || fork() != 0;
}

THREAD(later)
{
    CALLGRIND_START_INSTRUMENTATION;
    outside();
    return NULL;
}

int main(int argc, UNUSED char **argv)
{
    if (!bench(argc > 1)) {
        in_child();
        _exit(0);
    }
    if (argc == 1)
        await_child();
    run_thread(later, NULL);
    outside();
}
