// SPDX-License-Identifier: GPL-2.0-or-later
// Calls many different functions once each, then asks for dumps with one call between them.
// usage: functions FUNCTIONS DUMPS
#include <stdlib.h>
#include <callgrind.h>

// clang-format off
#define TIMES_10(X, n) \
    X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define TIMES_100(X, n) \
    TIMES_10(X, n##0) TIMES_10(X, n##1) TIMES_10(X, n##2) TIMES_10(X, n##3) TIMES_10(X, n##4) \
    TIMES_10(X, n##5) TIMES_10(X, n##6) TIMES_10(X, n##7) TIMES_10(X, n##8) TIMES_10(X, n##9)
#define TIMES_1000(X, n) \
    TIMES_100(X, n##0) TIMES_100(X, n##1) TIMES_100(X, n##2) TIMES_100(X, n##3) \
    TIMES_100(X, n##4) TIMES_100(X, n##5) TIMES_100(X, n##6) TIMES_100(X, n##7) \
    TIMES_100(X, n##8) TIMES_100(X, n##9)
#define TIMES_5000(X, n) \
    TIMES_1000(X, n##0) TIMES_1000(X, n##1) TIMES_1000(X, n##2) TIMES_1000(X, n##3) \
    TIMES_1000(X, n##4)
#define TIMES_30000(X) \
    TIMES_5000(X, 1) TIMES_5000(X, 2) TIMES_5000(X, 3) TIMES_5000(X, 4) TIMES_5000(X, 5) \
    TIMES_5000(X, 6)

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
