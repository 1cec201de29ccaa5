// SPDX-License-Identifier: GPL-2.0-or-later
// Makes client requests from inside outer > inner, one for each letter of argv[1], and works
// after each. With a second argument they are made by a signal handler that interrupts inner.
#include <callgrind.h>

#include "posix.h"

LEAF(work, 1000)
LEAF(in_handler, 10000)
LEAF(after, 100000)

static const char *letter;

FN void request(void)
{
    if (*letter == 't')
        CALLGRIND_TOGGLE_COLLECT;
    if (*letter == '+')
        CALLGRIND_START_INSTRUMENTATION;
    if (*letter == '-')
        CALLGRIND_STOP_INSTRUMENTATION;
    if (*letter == 'z')
        CALLGRIND_ZERO_STATS;
    if (*letter == 'd')
        CALLGRIND_DUMP_STATS_AT("two\nlines");
}

HANDLER(handler)
{
    request();
    in_handler();
}

FN void inner(int by_signal)
{
    for (; *letter; letter++) {
        if (by_signal)
            raise(SIGUSR1);
        else
            request();
        work();
    }
}

FN void outer(int by_signal)
{
    inner(by_signal);
    after();
}

int main(int argc, char **argv)
{
    static char area[AREA];
    use_alternate_stack(area);
    catch_signal(SIGUSR1, handler, SA_ONSTACK);
    letter = argv[1];
    outer(argc > 2);
}
