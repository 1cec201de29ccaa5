// SPDX-License-Identifier: GPL-2.0-or-later
// shared sends a signal whose handler jumps to shared. The handler is also called directly.
#include "posix.h"

LEAF(work, 100)

// With a null first argument, sends signal 10 to the process that the second one names.
void shared(int number, long process);
ASM_FN(shared, "test %edi,%edi; jnz 1f; mov %esi,%edi; mov $10,%esi; mov $62,%eax; syscall;"
               "1: call work; ret");
void handler(int number);
ASM_FN(handler, "jmp shared");

int main(void)
{
    signal(SIGUSR1, handler);
    REPEAT(10) shared(0, getpid());
    handler(1);
}
