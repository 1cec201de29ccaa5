// SPDX-License-Identifier: GPL-2.0-or-later
// Makes one deep path of calls, through functions that all differ. Needs -O0.
// usage: deep_chain DEPTH
#include "repeat.h"

#include <stdlib.h>

typedef void Link(size_t calls_left);
extern Link *const links[];

// clang-format off
#define DEFINE(n) \
    static void link_##n(size_t calls_left) \
    { if (calls_left) links[calls_left - 1](calls_left - 1); }
#define ADDRESS(n) link_##n,

TIMES_30000(DEFINE)
Link *const links[] = {TIMES_30000(ADDRESS)};
// clang-format on

int main(int argc, char **argv)
{
    size_t depth = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (depth == 0 || depth > sizeof links / sizeof links[0])
        return 2;
    links[depth - 1](depth - 1);
    return 0;
}
