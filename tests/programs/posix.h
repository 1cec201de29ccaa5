// SPDX-License-Identifier: GPL-2.0-or-later
// Short ways to start threads and children, and to catch signals.
#ifndef POSIX_H
#define POSIX_H

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "known.h"

enum { PAGE = 4096, AREA = 1 << 18 };

#define HANDLER(name) FN void name(UNUSED int number, UNUSED siginfo_t *info, UNUSED void *context)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define THREAD(name) FN void *name(UNUSED void *argument)
#define SAVED(name) (((ucontext_t *)context)->uc_mcontext.gregs[REG_##name])

// Whether the program's first argument is this word.
#define MODE(word) (argc > 1 && strcmp(argv[1], word) == 0)

INLINE void catch_signal(int number, void (*handler)(int, siginfo_t *, void *), int flags)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    REQUIRE(sigaction(number, &action, NULL) == 0);
}

INLINE void use_alternate_stack(void *area)
{
    stack_t stack = {.ss_sp = area, .ss_size = AREA};
    REQUIRE(sigaltstack(&stack, NULL) == 0);
}

// Runs a thread to its end. Its stack is `area` unless that is null.
INLINE void run_thread_on(void *area, void *(*body)(void *), void *argument)
{
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (area)
        pthread_attr_setstack(&attributes, area, AREA);
    REQUIRE(pthread_create(&thread, &attributes, body, argument) == 0);
    pthread_join(thread, NULL);
}

INLINE void run_thread(void *(*body)(void *), void *argument)
{
    run_thread_on(NULL, body, argument);
}

INLINE void await_child(void)
{
    int status = 0;
    REQUIRE(wait(&status) > 0 && status == 0);
}

INLINE void run_child(void (*body)(void))
{
    if (fork() == 0) {
        body();
        _exit(0);
    }
    await_child();
}

INLINE void *map_memory(size_t size, int protection)
{
    void *memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    return memory;
}

#endif
