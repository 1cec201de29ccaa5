// SPDX-License-Identifier: GPL-2.0-or-later
// x87 code among copies, in loops. Its values are exact in 64 bits, so VEX gets the native results.
#include <fenv.h>
#include <math.h>
#include <xmmintrin.h>

#include "known.h"

enum { ROUNDS = 300, FLUSH_TO_ZERO = 0x8000, MASK_OF_INVALID = 1 };

long larger(long a, long b), keeps_vectors(long a);
// The flags pass from a copy to x87 code, and back.
ASM_FN(larger, "mov %rdi,-8(%rsp); mov %rsi,-16(%rsp); fildq -8(%rsp); fildq -16(%rsp)\n"
               "cmp %rdi,%rsi; fcmovb %st(1),%st; nop; fcomi; setz %cl; fistpq -8(%rsp)\n"
               "fstp %st; movzbl %cl,%eax; add -8(%rsp),%rax; ret");
ASM_FN(keeps_vectors,
       "vmovq %rdi,%xmm3; vpbroadcastq %xmm3,%ymm3; stc; fld1; fld1; fyl2x\n"
       "fstpt -16(%rsp); vextracti128 $1,%ymm3,%xmm0; vmovq %xmm0,%rax; adc $0,%rax\n"
       "vzeroupper; ret");

// The host's own x87 unit computes these for VEX.
FN static long on_the_host(long n)
{
    volatile long double x = n;
    return (long)(fmodl(x, 7) + rintl(x / 4) + scalbnl(x, 3) + log2l(exp2l(n % 20)));
}

// An x87 instruction is the first to touch each new page of the stack.
long deep(long depth);
ASM_FN(deep, "sub $8200,%rsp; fld1; fstpt (%rsp); xor %eax,%eax; dec %rdi; jz 1f; call deep\n"
             "1: inc %rax; add $8200,%rsp; ret");

// VEX stops at a control word that it does not support, in the middle of the row.
FN static long unmasked(long n)
{
    unsigned short usual, strict;
    __asm__ volatile("fnstcw %0" : "=m"(usual));
    strict = usual & ~MASK_OF_INVALID;
    __asm__ volatile("fld1; fldcw %1; fldcw %2; fistpq %0" : "=m"(n) : "m"(strict), "m"(usual));
    return n;
}

int main(void)
{
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    long sum = deep(ROUNDS);
    for (long i = 1; i <= ROUNDS; i++) {
        fesetround(modes[i % 3]);
        _mm_setcsr(_mm_getcsr() ^ (i % 2 ? FLUSH_TO_ZERO : 0));
        unsigned before = _mm_getcsr();
        sum = sum % 1000003 * 7 + larger(i % 5, i % 7) + keeps_vectors(i) + on_the_host(i);
        sum += (before & ~_MM_EXCEPT_MASK) == (_mm_getcsr() & ~_MM_EXCEPT_MASK);
        sum += i % 50 ? 0 : unmasked(i);
    }
    printf("%ld\n", sum);
}
