// SPDX-License-Identifier: GPL-2.0-or-later
// An interpreter's frame serves a compiled trace too, as in LuaJIT. The trace leaves through a
// routine that reloads the stack pointer of that frame and jumps to another operation.
#include "known.h"

LEAF(work, 100)

void interpret(void);
ASM_FN(interpret, "push %rbx; sub $64,%rsp; mov %rsp,%rbx; jmp trace");
ASM_FN(trace, "sub $16,%rsp; push $1; jmp leave_trace");
ASM_FN(leave_trace, "mov %rbx,%rsp; mov next(%rip),%rax; jmp *%rax");
ASM_FN(operation, "call work; add $64,%rsp; pop %rbx; ret");

void operation(void);
void (*next)(void) = operation;

int main(void)
{
    REPEAT(10) interpret();
}
