// SPDX-License-Identifier: GPL-2.0-or-later
// Faults in each place that a block has for one. Some handlers return, and some leave. What it
// prints depends on the registers and flags that they see, and on any instruction that runs twice.
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "known.h"

enum { PAGE = 4096, ROUNDS = 2000, PERIOD = 100, CARRY = 1 };

typedef long Step(long *page, long value);
Step in_the_middle, with_taken_registers, after_an_atomic, in_a_call, in_a_jump, in_a_division;
Step after_a_store, in_a_push, in_x87_code, in_an_x87_helper, in_a_long_copy, in_a_search;
ASM_FN(in_the_middle, "lea 1(%rsi),%rax; add 8(%rdi),%rax; nop; ret");
ASM_FN(with_taken_registers, "lea 2(%rsi),%r10; jmp 1f; 1: mov %rdi,%r11; mov 8(%r11),%rax\n"
                             "add %r10,%rax; ret");
ASM_FN(after_an_atomic, "mov %rsi,%rax; stc; jmp 1f; 1: xchg %rax,16(%rdi); adc $0,%rax; ret");
ASM_FN(gives_rcx, "mov %rcx,%rax; ret");
ASM_FN(in_a_call, "mov %rsi,%rcx; jmp 1f; 1: mov %rdi,%r11; call *256(%r11); ret");
ASM_FN(in_a_jump, "mov %rsi,%rcx; jmp 1f; 1: nop; jmp *256(%rdi)");
ASM_FN(in_a_division, "mov $1000000,%eax; cqo; idiv %rsi; ret");
ASM_FN(after_a_store, "inc %rsi; incq -8(%rdi); mov %rsi,24(%rdi); mov -8(%rdi),%rax; ret");
ASM_FN(in_a_push, "mov %rsp,%rdx; lea 64(%rdi),%rsp; push %rsi; pop %rax; mov %rdx,%rsp; ret");
ASM_FN(in_x87_code, "inc %rsi; fildl 8(%rdi); fistpq -8(%rsp); mov -8(%rsp),%rax\n"
                    "add %rsi,%rax; ret");
// VEX stores 80 bits by a call. Their last byte faults, in a row that has already set the flags.
ASM_FN(in_an_x87_helper,
       "mov %rdi,%r10; mov %rsi,-8(%rsp); fninit; fld1; nop; fildq -8(%rsp)\n"
       "fucomi; fstpt -9(%r10); fistpq -8(%rsp); mov -8(%rsp),%rax; adc $0,%rax; ret");
// These two start in the page before.
ASM_FN(in_a_long_copy, "mov %rsi,%rcx; add $80,%rcx; mov %rdi,%rsi; sub $40,%rsi; sub $1000,%rdi\n"
                       "rep movsb; lea (%rdi,%rcx),%rax; sub %rsi,%rax; ret");
ASM_FN(in_a_search, "lea 40(%rsi),%rcx; sub $20,%rdi; mov $0xAB,%eax; repne scasb\n"
                    "mov %rcx,%rax; ret");
void gives_rcx(void);

static long *page;
static sigjmp_buf back;
static volatile int leaves;
static volatile long seen, sum;

static void handle(int signal, siginfo_t *info, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    seen = seen * 3 + (signal == SIGSEGV ? (char *)info->si_addr - (char *)page : 1);
    seen = seen + registers[REG_RIP] - (long)in_the_middle;
    if (registers[REG_RIP] >= (long)in_a_long_copy)
        seen = seen + registers[REG_RCX];
    else
        seen = seen + registers[REG_RSI];
    if (registers[REG_RIP] >= (long)after_an_atomic && registers[REG_RIP] < (long)gives_rcx)
        seen = seen + (registers[REG_EFL] & CARRY);
    mprotect(page, PAGE, PROT_READ | PROT_WRITE);
    if (leaves || signal == SIGFPE)
        siglongjmp(back, 1);
}

static void repeat(Step *step)
{
    for (volatile long i = 1; i <= ROUNDS; i = i + 1) {
        if (sigsetjmp(back, 1))
            continue;
        if (i % PERIOD == 0)
            mprotect(page, PAGE, PROT_NONE);
        sum = sum * 7 + step(page, i % (PERIOD + 1));
    }
    mprotect(page, PAGE, PROT_READ | PROT_WRITE);
}

FN static long deep(long depth)
{
    volatile char frame[200];
    frame[0] = (char)depth;
    return depth ? deep(depth - 1) + frame[0] : 0;
}

int main(void)
{
    static Step *const steps[] = {
        in_the_middle, with_taken_registers, after_an_atomic, in_a_call,
        in_a_jump,     in_a_division,        after_a_store,   in_a_push,
        in_x87_code,   in_an_x87_helper,     in_a_long_copy,  in_a_search};
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    static char handler_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
    page = mmap(NULL, 2L * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    page += PAGE / sizeof *page;
    // An address differs from run to run, so it lies past the bytes that in_a_search reads.
    page[256 / sizeof *page] = (long)gives_rcx;
    page[1] = 5;
    for (leaves = 0; leaves < 2; leaves = leaves + 1)
        for (unsigned i = 0; i < sizeof steps / sizeof *steps; i++) {
            repeat(steps[i]);
            printf("%ld %ld\n", sum, seen);
        }
    printf("%ld\n", deep(10000));
}
