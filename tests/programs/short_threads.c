// SPDX-License-Identifier: GPL-2.0-or-later
// Runs argv[1] short threads one after the other, so that their ids are reused.
#include "posix.h"

LEAF(work, 10000)

THREAD(body)
{
    work();
    return NULL;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    REPEAT(strtol(argv[1], NULL, 10)) run_thread(body, NULL);
}
