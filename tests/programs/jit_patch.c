// SPDX-License-Identifier: GPL-2.0-or-later
// Generated code makes a call, whose target is patched. Then its page is unmapped, and other code
// is mapped there.
#include "posix.h"

LEAF(slow_path, 1000)
LEAF(fast_path, 10)

void run_first(void *code), run_second(void *code), run_third(void *code);
ASM_FN(run_first, "call *%rdi; ret");
ASM_FN(run_second, "call *%rdi; ret");
ASM_FN(run_third, "call *%rdi; ret");

// Writes "movabs $target,%rax; call *%rax; ret" after some nops.
FN void emit(unsigned char *code, int nops, void (*target)(void))
{
    memset(code, 0x90, nops);
    memcpy(code + nops, (unsigned char[]){0x48, 0xb8}, 2);
    memcpy(code + nops + 2, &target, sizeof target);
    memcpy(code + nops + 10, (unsigned char[]){0xff, 0xd0, 0xc3}, 3);
}

int main(void)
{
    int everything = PROT_READ | PROT_WRITE | PROT_EXEC;
    unsigned char *code = map_memory(PAGE, everything);
    emit(code, 0, slow_path);
    REPEAT(10) run_first(code);
    emit(code, 0, fast_path);
    REPEAT(10) run_second(code);
    munmap(code, PAGE);
    REQUIRE(mmap(code, PAGE, everything, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == code);
    emit(code, 5, slow_path);
    REPEAT(10) run_third(code);
}
