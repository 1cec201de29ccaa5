// SPDX-License-Identifier: GPL-2.0-or-later
// After 30 nops the process ends, by a system call or, with an argument, by a fault.
#include "known.h"

NAKED(finish, ".rept 30; nop; .endr; mov $231,%eax; xor %edi,%edi; syscall")
NAKED(crash, ".rept 30; nop; .endr; movb $1,0; .rept 10; nop; .endr; ret")

int main(int argc, UNUSED char **argv)
{
    if (argc > 1)
        crash();
    else
        finish();
    return 1;
}
