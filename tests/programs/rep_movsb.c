// SPDX-License-Identifier: GPL-2.0-or-later
// copy moves 10,000 bytes with one instruction.
#include "known.h"

void copy(void *to, const void *from);
ASM_FN(copy, "mov $10000,%ecx; rep movsb; ret");

int main(void)
{
    static char to[10000], from[10000];
    REPEAT(10) copy(to, from);
}
