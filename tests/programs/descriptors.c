// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the next free descriptor, before and after a dump.
#include <callgrind.h>

#include "posix.h"

FN void print_free_descriptor(void)
{
    int descriptor = dup(0);
    printf("%d\n", descriptor);
    close(descriptor);
}

int main(void)
{
    print_free_descriptor();
    CALLGRIND_DUMP_STATS;
    print_free_descriptor();
}
