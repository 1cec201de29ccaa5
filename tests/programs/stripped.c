// SPDX-License-Identifier: GPL-2.0-or-later
// Calls and a tail call among functions that have unwind entries, and are to lose their names.
#include "known.h"

LEAF(work, 100)
NAKED(jumped_to, "call work; ret")
NAKED(jumper, "nop; jmp 1f; ud2; 1: jmp jumped_to")
NAKED(caller, "call work; call work; ret")

int main(void)
{
    REPEAT(10)
    {
        caller();
        jumper();
    }
}
