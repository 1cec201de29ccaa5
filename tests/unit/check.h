// SPDX-License-Identifier: GPL-2.0-or-later
// Assertions and seeded random numbers for the unit tests.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "global.h"

#define CHECK(condition) check_equal(!!(condition), 1, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(actual, expected) check_equal(actual, expected, #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) CHECK(strcmp(actual, expected) == 0)

static inline void check_equal(ULong actual, ULong expected, const char *text, const char *file,
                               int line)
{
    if (actual != expected) {
        fprintf(stderr, "%s:%d: %s is %llu, not %llu\n", file, line, text, actual, expected);
        exit(1);
    }
}

// The same on every machine.
static inline UInt random_below(UInt limit)
{
    static ULong state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (state >> 33) % limit;
}

#endif
