// SPDX-License-Identifier: GPL-2.0-or-later
// load > io > input and save > io > output, where io calls what it is told to.
#include "known.h"

LEAF(input, 1000)
LEAF(output, 2000)
NAKED(io, "call *%rdi; ret")
NAKED(load, "lea input(%rip),%rdi; call io; ret")
NAKED(save, "lea output(%rip),%rdi; call io; ret")
NAKED(run, "call load; call save; call load; ret")

int main(void)
{
    run();
}
