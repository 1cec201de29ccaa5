// SPDX-License-Identifier: GPL-2.0-or-later
// Functions that fault on their third instruction, each in its own way. The handler makes them
// return at once, by changing the stack pointer and the program counter.
#include "posix.h"

#define FAULTS(name, how) NAKED(name, "xor %eax,%eax; nop;" how "; nop; nop; call never; ret")

LEAF(never, 100)
LEAF(after, 100)
FAULTS(by_load, "mov (%rax),%rdx; push %rdx")
FAULTS(by_store, "mov %rax,(%rax)")
FAULTS(by_call, "call *(%rax)")
FAULTS(by_opcode, "ud2")

HANDLER(handler)
{
    SAVED(RIP) = *(greg_t *)SAVED(RSP);
    SAVED(RSP) += 8;
}

int main(void)
{
    catch_signal(SIGSEGV, handler, 0);
    catch_signal(SIGILL, handler, 0);
    REPEAT(10)
    {
        by_load();
        by_store();
        by_call();
        by_opcode();
        after();
    }
}
