// SPDX-License-Identifier: GPL-2.0-or-later
// Starts fibers and abandons each inside a call. Every stack has an address of its own and is
// unmapped afterwards, so the program itself needs constant memory.
// usage: fibers COUNT
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { STACK_SIZE = 32768 };

static ucontext_t scheduler, fiber;
static volatile long started;

__attribute__((noinline)) static void suspend(void)
{
    started++;
    swapcontext(&fiber, &scheduler);
    abort();
}

static void fiber_main(void)
{
    suspend();
}

static void start_and_abandon(char *stack)
{
    if (mprotect(stack, STACK_SIZE, PROT_READ | PROT_WRITE) != 0)
        abort();
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(&fiber, fiber_main, 0);
    swapcontext(&scheduler, &fiber);
    munmap(stack, STACK_SIZE);
}

int main(int argc, char **argv)
{
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    char *stacks = mmap(NULL, count * STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stacks == MAP_FAILED)
        return 2;
    for (long i = 0; i < count; i++)
        start_and_abandon(stacks + i * STACK_SIZE);
    return started != count;
}
