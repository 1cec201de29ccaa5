// SPDX-License-Identifier: GPL-2.0-or-later
// Returns that do not simply undo their call.
#include "known.h"

LEAF(work, 100)

NAKED(pops_argument, "ret $8")
NAKED(returns_by_jump, "pop %rax; jmp *%rax")
NAKED(skips_two_bytes, "addq $2,(%rsp); ret")
NAKED(returns_twice, "add $8,%rsp; ret")
NAKED(is_skipped, "call returns_twice; ud2")
NAKED(caller, "push %rax; call pops_argument; call returns_by_jump; call skips_two_bytes; ud2;"
              "call is_skipped; call work; ret")

int main(void)
{
    REPEAT(10) caller();
}
