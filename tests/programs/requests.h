// SPDX-License-Identifier: GPL-2.0-or-later
// The client request that a program's first argument names.
#ifndef REQUESTS_H
#define REQUESTS_H

#include <callgrind.h>

#include "posix.h"

INLINE void make_named_request(int argc, char **argv)
{
    if (MODE("dump"))
        CALLGRIND_DUMP_STATS;
    if (MODE("zero"))
        CALLGRIND_ZERO_STATS;
    if (MODE("start"))
        CALLGRIND_START_INSTRUMENTATION;
    if (MODE("toggle"))
        CALLGRIND_TOGGLE_COLLECT;
}

#endif
