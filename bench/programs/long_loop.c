// SPDX-License-Identifier: GPL-2.0-or-later
// A threaded interpreter whose loop has many different operations, each of which ends by jumping
// to the next. Needs -O2.
// usage: long_loop OPERATIONS STEPS
#include "repeat.h"

#include <stdlib.h>

typedef struct Step Step;
struct Step {
    long (*operation)(const Step *step, long value);
};

// clang-format off
#define DEFINE(n) \
    static long operation_##n(const Step *step, long value) \
    { return step[1].operation(step + 1, value ^ (n)); }
#define ADDRESS(n) {operation_##n},

TIMES_1000(DEFINE, 1)
static Step program[] = {TIMES_1000(ADDRESS, 1)};
// clang-format on

static long turns;

static long turn(const Step *step, long value)
{
    (void)step;
    return --turns > 0 ? program[0].operation(program, value) : value;
}

int main(int argc, char **argv)
{
    size_t operations = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    if (operations == 0 || operations >= sizeof program / sizeof program[0])
        return 2;
    turns = strtol(argv[2], NULL, 10) / (long)operations;
    program[operations].operation = turn;
    return program[0].operation(program, 0) < 0;
}
