// SPDX-License-Identifier: GPL-2.0-or-later
// Loops of 1000 rounds, which run several times to train the predictors and then once in measured.
#include "known.h"

// The first jump ends the block, or the core would see that the first round's target is constant.
#define LOOP(body) "mov $1000,%ecx; jmp 1f; 1:" body "; dec %ecx; jnz 1b; ret"
#define TWO_LABELS "lea 2f(%rip),%rax; lea 3f(%rip),%rdx;"

NAKED(alternating, LOOP("test $1,%cl; jz 2f; nop; 2:"))
NAKED(same_target, TWO_LABELS LOOP("jmp *%rax; 2: nop; 3:"))
NAKED(changing_target, TWO_LABELS LOOP("xchg %rax,%rdx; jmp *%rax; 2: nop; 3:"))
NAKED(all, "call alternating; call same_target; call changing_target; ret")
NAKED(measured, "call all; ret")
NAKED(run, ".rept 5; call all; .endr; call measured; ret")

int main(void)
{
    run();
}
