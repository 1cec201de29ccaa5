// SPDX-License-Identifier: GPL-2.0-or-later
// A signal interrupts a read, whose handler supplies the byte; the kernel then restarts the read.
#include <sys/time.h>

#include "posix.h"

static int ends[2];

// With the arguments of read, and 3 instructions.
long blocked(int descriptor, char *byte, long size);
ASM_FN(blocked, "xor %eax,%eax; syscall; ret");

HANDLER(handler)
{
    REQUIRE(write(ends[1], "", 1) == 1);
}

int main(void)
{
    char byte = 0;
    REQUIRE(pipe(ends) == 0);
    catch_signal(SIGALRM, handler, SA_RESTART);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 100000}}, NULL);
    REQUIRE(blocked(ends[0], &byte, 1) == 1);
}
