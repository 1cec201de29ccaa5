// SPDX-License-Identifier: GPL-2.0-or-later
// The debug information names a source file whose path holds a newline.
#include "known.h"

LEAF(work, 1000)

#line 1 "two\nlines.c"
int main(void)
{
    work();
}
