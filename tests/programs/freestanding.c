// SPDX-License-Identifier: GPL-2.0-or-later
// A program with no library and no variables, and so with no segment of data.
#include "known.h"

LEAF(work, 1000)
ASM_FN(begin, "call work; call work; mov $60,%eax; xor %edi,%edi; syscall");
