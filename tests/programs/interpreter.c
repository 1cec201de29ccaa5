// SPDX-License-Identifier: GPL-2.0-or-later
// A threaded interpreter, in which each operation jumps to the next. It runs a b a c repeat.
#include "known.h"

typedef void Operation(void);
Operation op_a, op_b, op_c, op_repeat;

void run(long rounds, Operation **code);
ASM_FN(run, "mov %rsi,%rdx; call *(%rsi); ret");
ASM_FN(op_a, "add $8,%rsi; jmp *(%rsi)");
ASM_FN(op_b, "add $8,%rsi; jmp *(%rsi)");
ASM_FN(op_c, "add $8,%rsi; jmp *(%rsi)");
ASM_FN(op_repeat, "dec %rdi; jz op_halt; mov %rdx,%rsi; jmp *(%rsi)");
ASM_FN(op_halt, "ret");

int main(void)
{
    run(1000000, (Operation *[]){op_a, op_b, op_a, op_c, op_repeat});
}
