// SPDX-License-Identifier: GPL-2.0-or-later
// Valgrind's function wrapping puts a wrapper between main and work.
#include <valgrind.h>

#include "known.h"

LEAF(work, 1000)

void I_WRAP_SONAME_FNNAME_ZU(NONE, work)(void)
{
    OrigFn original;
    VALGRIND_GET_ORIG_FN(original);
    CALL_FN_v_v(original);
}

int main(void)
{
    REPEAT(10) work();
}
