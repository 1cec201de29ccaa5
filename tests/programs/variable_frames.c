// SPDX-License-Identifier: GPL-2.0-or-later
// Frames whose size is known only at run time, around a tail call and a longjmp.
#include <alloca.h>
#include <setjmp.h>

#include "known.h"

LEAF(work, 100)

static jmp_buf home;

NAKED(realigned,
      "push %rbp; mov %rsp,%rbp; and $-4096,%rsp; sub $4096,%rsp; call work; leave; jmp work")
// Uses the stack pointer to hold data for a while, as some cryptographic code does.
NAKED(borrows_sp, "mov %rsp,%rax; xor %esp,%esp; mov $3,%ecx; 1: add %rcx,%rsp; loop 1b;"
                  "mov %rax,%rsp; call work; ret")

FN void leap(size_t size)
{
    *(volatile char *)alloca(size) = 0;
    work();
    longjmp(home, 1);
}

FN void grows(void)
{
    REPEAT(4)
    {
        volatile char array[left * 100000];
        array[0] = 0;
        if (!setjmp(home))
            leap(array[0] + 50000);
        work();
    }
}

int main(void)
{
    REPEAT(10)
    {
        realigned();
        borrows_sp();
        grows();
    }
}
