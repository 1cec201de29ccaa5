// SPDX-License-Identifier: GPL-2.0-or-later
// A little work in two functions, and a line of output.
#include "known.h"

LEAF(work, 1000)
NAKED(twice, "call work; call work; ret")

int main(void)
{
    twice();
    puts("ran");
}
