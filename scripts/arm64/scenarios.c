// SPDX-License-Identifier: GPL-2.0-or-later
// Kinds of control flow to profile on arm64, where a call does not move the stack pointer.
// Each function counts its own calls, and the program prints the counts.
// usage: scenarios NAME
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define FUNCTIONS(X)                                                                               \
    X(leaf) X(branch) X(recurse) X(ping) X(pong) X(escape) X(descend) X(handler) X(worker)

#define DECLARE_COUNTER(name) static volatile int name##_calls;
#define PRINT_COUNTER(name) printf("%s %d\n", #name, name##_calls);
#define NOINLINE __attribute__((noinline))

FUNCTIONS(DECLARE_COUNTER)

// Written after a call, to keep it from becoming a jump.
static volatile int returned;
static volatile int rounds = 10;
static jmp_buf landing;

NOINLINE void leaf(void)
{
    leaf_calls++;
}

NOINLINE void branch(void)
{
    branch_calls++;
    leaf();
    leaf();
    returned = 1;
}

NOINLINE void recurse(int depth)
{
    recurse_calls++;
    if (depth > 0)
        recurse(depth - 1);
    leaf();
    returned = 1;
}

void pong(int count);

NOINLINE void ping(int count)
{
    ping_calls++;
    if (count > 0)
        pong(count - 1);
}

NOINLINE void pong(int count)
{
    pong_calls++;
    if (count > 0)
        ping(count - 1);
}

NOINLINE void escape(void)
{
    escape_calls++;
    if (rounds > 0)
        longjmp(landing, 1);
}

NOINLINE void descend(void)
{
    descend_calls++;
    escape();
    returned = 1;
}

void handler(int number)
{
    branch();
    returned = number;
}

void *worker(void *result)
{
    worker_calls++;
    branch();
    return result;
}

NOINLINE void run_longjmp(void)
{
    if (setjmp(landing) == 0)
        descend();
    branch();
    returned = 1;
}

NOINLINE void run_thread(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, worker, NULL) == 0)
        pthread_join(thread, NULL);
}

NOINLINE void run_round(const char *scenario)
{
    if (strcmp(scenario, "calls") == 0)
        branch();
    else if (strcmp(scenario, "recursion") == 0)
        recurse(rounds);
    else if (strcmp(scenario, "tail-calls") == 0)
        ping(rounds);
    else if (strcmp(scenario, "longjmp") == 0)
        run_longjmp();
    else if (strcmp(scenario, "signal") == 0)
        raise(SIGUSR1);
    else if (strcmp(scenario, "thread") == 0)
        run_thread();
    returned = 1;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    signal(SIGUSR1, handler);
    for (int round = 0; round < rounds; round++)
        run_round(argv[1]);
    FUNCTIONS(PRINT_COUNTER)
    return 0;
}
