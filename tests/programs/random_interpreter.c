// SPDX-License-Identifier: GPL-2.0-or-later
// A threaded interpreter whose 32 operations follow each other in no pattern.
#include "known.h"

enum { STEPS = 1000000, OPERATIONS = 32, OPERATION_SIZE = 16 };

extern const char op_0[];
void run(const char **code);
ASM_FN(run, "call *(%rdi); ret");
__asm__(".pushsection .text; .macro operation; .balign 16; .type op_\\@,@function;"
        "op_\\@: add $8,%rdi; jmp *(%rdi); .size op_\\@,.-op_\\@; .endm;"
        ".rept 32; operation; .endr; .popsection");
NAKED(halt, "ret")

int main(void)
{
    static const char *code[STEPS + 1];
    unsigned long state = 1;
    for (int i = 0; i < STEPS; i++) {
        state = state * 6364136223846793005UL + 1;
        code[i] = op_0 + (state >> 33) % OPERATIONS * OPERATION_SIZE;
    }
    code[STEPS] = (const char *)halt;
    run(code);
}
