// SPDX-License-Identifier: GPL-2.0-or-later
// Calls, jumps and returns made by overwriting a return address, as compilers do against Spectre.
#include "known.h"

#define TRAP "call 8f; 9: pause; lfence; jmp 9b; 8:"
#define GO_TO_RAX TRAP "mov %rax,(%rsp); ret;"

LEAF(target, 1000)
LEAF(after, 100)
ASM_FN(thunk, GO_TO_RAX);
ASM_FN(return_thunk, TRAP "lea 8(%rsp),%rsp; ret");

NAKED(by_call, "lea target(%rip),%rax; call thunk; call after; ret")
NAKED(by_jump, "lea target(%rip),%rax; jmp thunk")
NAKED(by_inline_thunk, "lea target(%rip),%rax; jmp 2f; 1:" GO_TO_RAX "2: call 1b; call after; ret")
NAKED(by_push, "lea target(%rip),%rax; push %rax; ret")
NAKED(by_return_thunk, "call target; jmp return_thunk")
NAKED(to_own_label, "lea 1f(%rip),%rax; jmp thunk; 1: call after; ret")

#ifndef ENTRY
#define ENTRY by_call
#endif

int main(void)
{
    REPEAT(100)
    {
        ENTRY();
        after();
    }
}
