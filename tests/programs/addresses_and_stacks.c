// SPDX-License-Identifier: GPL-2.0-or-later
// What a program may do with its own memory. The argument names one thing, and it prints the
// result.
#include <signal.h>

#include "posix.h"

// The immediate lies one byte in.
long answer(void);
ASM_FN(answer, "mov $1,%eax; ret");

static long patch_own_code(void)
{
    long sum = 0;
    unsigned char *code = (unsigned char *)answer;
    REPEAT(100) sum += answer();
    REQUIRE(mprotect(code - (long)code % PAGE, 2 * PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    for (int value = 2; value < 10; value++) {
        code[1] = value;
        REPEAT(100) sum += answer();
    }
    return sum;
}

// Every kind of operand that is relative to RIP, beyond the reach of an absolute address.
extern const char far_start[], far_end[];
__asm__(".text; far_start: mov $5,%r10d; mov %rdi,%rbp; add 1f(%rip),%rbp; addq $3,1f(%rip)\n"
        "mov 1f(%rip),%rsi; imul $3,1f(%rip),%rdi; add 1f(%rip),%r10; vmovq 1f(%rip),%xmm9\n"
        "lea 2f(%rip),%rax; mov %rax,3f(%rip); call *3f(%rip); lea (%rbp,%rsi),%rax\n"
        "add %rdi,%rax; add %r10,%rax; vmovq %xmm9,%rdx; add %rdx,%rax; ret\n"
        "2: inc %rsi; ret; .skip 64; 1: .quad 7; 3: .quad 0; far_end:");

static long run_far_code(void)
{
    char *code = mmap((void *)0x7000000000, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    REQUIRE(code != MAP_FAILED);
    memcpy(code, far_start, far_end - far_start);
    long sum = 0;
    for (long i = 0; i < 100; i++) {
        long result, argument = i;
        __asm__ volatile("sub $128,%%rsp; push %%rbp; call *%2; pop %%rbp; add $128,%%rsp"
                         : "=a"(result), "+D"(argument)
                         : "b"(code)
                         : "rsi", "rdx", "r10", "xmm9", "cc", "memory");
        sum = sum * 3 + result;
    }
    return sum;
}

// Only the red zone is left of this stack.
static struct {
    unsigned char neighbour[2 * PAGE], stack[128];
} small __attribute__((aligned(16)));
static volatile int signals;
void wait_for_signals(void *stack, volatile int *count);
ASM_FN(wait_for_signals, "mov %rsp,%rax; mov %rdi,%rsp; jmp 1f\n"
                         "1: cmpl $3,(%rsi); jl 1b; mov %rax,%rsp; ret");

static void count_signal(UNUSED int signal)
{
    signals = signals + 1;
}

static long get_signals_on_a_small_stack(void)
{
    stack_t alternate = {.ss_sp = malloc(1 << 16), .ss_size = 1 << 16};
    sigaltstack(&alternate, NULL);
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = count_signal, .sa_flags = SA_ONSTACK},
              NULL);
    memset(&small, 0x55, sizeof small);
    pid_t parent = getpid(), child = fork();
    while (!child) {
        usleep(20000);
        if (kill(parent, SIGTRAP) != 0)
            _exit(0);
    }
    wait_for_signals(&small + 1, &signals);
    kill(child, SIGKILL);
    long changed = 0;
    for (unsigned i = 0; i < sizeof small.neighbour; i++)
        changed += small.neighbour[i] != 0x55;
    return changed;
}

int main(UNUSED int count, char **arguments)
{
    printf("%ld\n", !strcmp(arguments[1], "patch") ? patch_own_code()
                    : !strcmp(arguments[1], "far") ? run_far_code()
                                                   : get_signals_on_a_small_stack());
}
