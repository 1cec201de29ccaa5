// SPDX-License-Identifier: GPL-2.0-or-later
// One thread ends by the exit system call inside quitter. The next has its id and a lower stack.
#include "posix.h"

LEAF(small, 1000)
LEAF(heavy, 1000000)
NAKED(quitter, "call small; mov $60,%eax; xor %edi,%edi; syscall")

THREAD(first)
{
    quitter();
    return NULL;
}

THREAD(second)
{
    heavy();
    return NULL;
}

int main(void)
{
    static _Alignas(PAGE) char stacks[2][AREA];
    run_thread_on(stacks[1], first, NULL);
    run_thread_on(stacks[0], second, NULL);
}
