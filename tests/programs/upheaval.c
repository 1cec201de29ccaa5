// SPDX-License-Identifier: GPL-2.0-or-later
// Calls that are open in several fibers and in a signal handler, while code is generated, rewritten
// and unmapped. With a small code cache, the copies are dropped at all of those times.
#include <signal.h>
#include <ucontext.h>

#include "posix.h"

enum { FIBERS = 3, STACK_SIZE = 1 << 16, ROUNDS = 150 };

static ucontext_t scheduler, fibers[FIBERS];
static int running;
static unsigned long sum = 1, state = 1;
static unsigned char *generated;

static unsigned pick(unsigned count)
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % count;
}

FN static void descend(int depth);

// The code is "push %rax; add $AMOUNT,%edi; call *%rsi; pop %rax; ret", after some nops.
FN static void through_generated_code(int depth)
{
    enum { ROOM = 32, PLACES = PAGE / ROOM };
    static int open_calls, used;
    if (!open_calls && used == PLACES) {
        munmap(generated, PAGE);
        generated = map_memory(PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    }
    used = open_calls ? used : used % PLACES * (pick(8) != 0);
    if (used == PLACES)
        return;
    unsigned char *code = generated + ROOM * used++, nops = pick(8);
    memset(code, 0x90, nops);
    memcpy(code + nops, (unsigned char[]){0x50, 0x83, 0xC7, -1 - pick(2), 0xFF, 0xD6, 0x58, 0xC3},
           8);
    open_calls++;
    ((void (*)(int, void (*)(int)))code)(depth, descend);
    open_calls--;
}

FN static void descend(int depth)
{
    char text[40];
    sum = sum * 31 + depth;
    for (int i = 0; depth > 0 && i < 2; i++) {
        unsigned choice = pick(12);
        if (choice == 0 && running >= 0)
            swapcontext(&fibers[running], &scheduler);
        else if (choice == 1 && running >= 0)
            raise(SIGUSR1);
        else if (choice == 2)
            sum += snprintf(text, sizeof text, "%lx %g", sum, (double)sum);
        else if (choice < 6)
            through_generated_code(depth);
        else
            descend(depth - 1);
    }
}

static void handle(UNUSED int signal)
{
    int interrupted = running;
    running = -1;
    descend(3);
    running = interrupted;
}

static void run_fiber(void)
{
    for (;;)
        descend(5);
}

int main(void)
{
    signal(SIGUSR1, handle);
    generated = map_memory(PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    for (int i = 0; i < FIBERS; i++) {
        getcontext(&fibers[i]);
        fibers[i].uc_stack.ss_sp = map_memory(STACK_SIZE, PROT_READ | PROT_WRITE);
        fibers[i].uc_stack.ss_size = STACK_SIZE;
        makecontext(&fibers[i], run_fiber, 0);
    }
    REPEAT(ROUNDS)
    {
        running = (int)pick(FIBERS);
        swapcontext(&scheduler, &fibers[running]);
        // Whatever is left of a page that no call is in goes too.
        void (*once)(void) = map_memory(PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
        memcpy(once, pick(3) ? "\x90\xC3" : "\xC3\xC3", 2);
        once();
        munmap(once, PAGE);
    }
    printf("%lx\n", sum);
}
