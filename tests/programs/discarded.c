// SPDX-License-Identifier: GPL-2.0-or-later
// Has the translations of running functions discarded, 2000 times.
#include <valgrind.h>

#include "known.h"

LEAF(work, 100)

FN void inner(void)
{
    work();
    VALGRIND_DISCARD_TRANSLATIONS(work, 16);
    VALGRIND_DISCARD_TRANSLATIONS(inner, 1);
}

int main(void)
{
    REPEAT(2000) inner();
}
