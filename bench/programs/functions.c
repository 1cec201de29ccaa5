// SPDX-License-Identifier: GPL-2.0-or-later
// Calls many different functions once each, then asks for dumps with one call between them.
// usage: functions FUNCTIONS DUMPS
#include "repeat.h"

#include <stdlib.h>
#include <callgrind.h>

// clang-format off
#define DEFINE(n) static int function_##n(void) { return n; }
#define ADDRESS(n) function_##n,

TIMES_30000(DEFINE)
static int (*const functions[])(void) = {TIMES_30000(ADDRESS)};
// clang-format on

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    size_t count = strtoul(argv[1], NULL, 10);
    long dumps = strtol(argv[2], NULL, 10);
    if (count > sizeof functions / sizeof functions[0])
        return 2;
    for (size_t i = 0; i < count; i++)
        functions[i]();
    for (long i = 0; i < dumps; i++) {
        functions[0]();
        CALLGRIND_DUMP_STATS;
    }
    return 0;
}
