// SPDX-License-Identifier: GPL-2.0-or-later
// Runs a sequence from instruction_sequences.py on random registers, and prints a digest of all
// that it has changed. With an argument, half of the values are zeros, NaNs and the like.
#include "known.h"

enum { ROUNDS = 100, REGISTERS = 16, VECTOR_WORDS = 16 * 4, WORDS = 32 };

unsigned long registers[REGISTERS + VECTOR_WORDS], data[WORDS], pointer;
_Thread_local unsigned long local[WORDS];
const unsigned round_up = 0x5F80, round_to_nearest = 0x1F80, flush_to_zero = 0x9FC0;
const double one_third = 1.0 / 3;

#define EACH_REGISTER(instruction)                                                                 \
    ".set at,0; .irp r,rax,rcx,rdx,rbx,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15\n" instruction    \
    "\n.set at,at+8; .endr\n"
#define EACH_VECTOR(instruction)                                                                   \
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n" instruction "\n.endr\n"

void run_sequence(void);
ASM_FN(run_sequence,
       "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15\n" //
       EACH_VECTOR("vmovdqu registers+128+32*\\n(%rip),%ymm\\n")            //
       EACH_REGISTER("mov registers+at(%rip),%\\r")                         //
       "cmp %rax,%rcx; call sequence\n"                                     //
       EACH_REGISTER("mov %\\r,registers+at(%rip)")                         //
       EACH_VECTOR("vmovdqu %ymm\\n,registers+128+32*\\n(%rip)")            //
       "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; vzeroupper; ret");

static unsigned long digest = 1;
static int has_edge_values;
// As integers, doubles, pairs of floats and strings.
static const unsigned long edge_values[] = {0,
                                            0,
                                            0,
                                            1,
                                            ~0UL,
                                            1UL << 63,
                                            0x7FF8000000000000,
                                            0x7FF0000000000001,
                                            0x7FF0000000000000,
                                            0x7FC000007FC00000,
                                            0xFFFFFFFF00000000,
                                            0x4000004000000001};

// What the last round has left decides the input of the next.
static void mix(unsigned long *words, int count)
{
    for (int i = 0; i < count; i++) {
        digest = (digest ^ words[i]) * 0x9E3779B97F4A7C15 + 1;
        words[i] = digest ^= digest >> 29;
        if (has_edge_values && digest >> 63)
            words[i] = edge_values[digest % (sizeof edge_values / sizeof *edge_values)];
    }
}

int main(int count, char **arguments)
{
    has_edge_values = count > 1 && arguments[1];
    for (int round = 0; round < ROUNDS; round++) {
        mix(registers, REGISTERS + VECTOR_WORDS);
        mix(data, WORDS);
        mix(local, WORDS);
        printf("%lx\n", digest);
        run_sequence();
    }
}
