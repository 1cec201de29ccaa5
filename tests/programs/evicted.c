// SPDX-License-Identifier: GPL-2.0-or-later
// Runs twice through more code than a small translation cache holds.
#include "known.h"

LEAF(work, 100)
NAKED(big, "lea -8(%rsp),%rax; .rept 100000; push (%rax); pop (%rax); .endr; ret")
NAKED(run, "call work; call big; call work; call big; call work; ret")

int main(void)
{
    run();
}
