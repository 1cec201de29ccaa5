// SPDX-License-Identifier: GPL-2.0-or-later
// The parent works, and then forks three children that work a little.
#include "posix.h"

LEAF(before_fork, 1000000)
LEAF(in_child, 1000)

int main(void)
{
    before_fork();
    REPEAT(3) run_child(in_child);
}
