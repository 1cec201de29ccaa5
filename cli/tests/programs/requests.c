// SPDX-License-Identifier: GPL-2.0-or-later
// Measures five of its six calls, with the client requests that a benchmark library makes.
#include <callgrind.h>

static volatile int sink;

static void measured(void)
{
    sink++;
}

int main(void)
{
    measured();
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_ZERO_STATS;
    for (int i = 0; i < 5; i++)
        measured();
    CALLGRIND_STOP_INSTRUMENTATION;
    CALLGRIND_DUMP_STATS_AT("benchmark");
    return 0;
}
