// SPDX-License-Identifier: GPL-2.0-or-later
// Calls a function on another stack and comes back, as runtimes do that grow their stacks.
#include "fibers.h"
#include "posix.h"

LEAF(work, 100)
NAKED(callee, "call work; ret")

void call_on(void *top);
ASM_FN(call_on, "push %rbp; mov %rsp,%rbp; mov %rdi,%rsp; call callee; leave; call work; ret");

int main(int argc, char **argv)
{
    static Stack below;
    Stack above;
    REPEAT(10) call_on((MODE("above") ? &above : &below)->words + STACK_WORDS);
}
