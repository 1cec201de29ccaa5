// SPDX-License-Identifier: GPL-2.0-or-later
// Instrumentation starts under head, whose call is its last instruction. So head returns into
// rest, which has by then been translated as the target of warm's tail call.
#include <callgrind.h>

#include "known.h"

void head(void), warm(void);
ASM_FN(warm, "sub $8,%rsp; jmp rest");
ASM_FN(head, ".cfi_startproc; sub $8,%rsp; .cfi_def_cfa_offset 16; call start; .cfi_endproc");
ASM_FN(rest, "mov $459,%ecx; .rept 40; test %ecx,%ecx; jz 2f; .endr; 1: dec %ecx; jnz 1b;"
             "2: nop; add $8,%rsp; ret");

FN void start(void)
{
    CALLGRIND_START_INSTRUMENTATION;
    warm();
    warm();
}

int main(void)
{
    head();
}
