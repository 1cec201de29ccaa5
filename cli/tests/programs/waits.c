// SPDX-License-Identifier: GPL-2.0-or-later
// Threads and processes whose work and critical path are known, in units of 100,000 instructions.
// A sleep makes sure that a wait does not block, or that it does.
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "spend.h"

enum { NAP = 50000, ROUNDS = 10 };

pthread_mutex_t ledger = PTHREAD_MUTEX_INITIALIZER;
pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static pthread_barrier_t pair;
static sem_t items;
static long turn;
static atomic_int is_done;
static ucontext_t contexts[2];

static void run_threads(void *(*body)(void *), long count, int nap)
{
    pthread_t threads[count];
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, body, (void *)i);
    if (nap)
        usleep(nap);
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void *unequal(void *number)
{
    spend(6 - 2 * (long)number);
    return NULL;
}

static void *in_phases(void *number)
{
    for (long phase = 0; phase < 3; phase++) {
        spend(phase == (long)number ? 5 : 1);
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void *by_semaphore(void *is_consumer)
{
    if (is_consumer)
        usleep(NAP);
    for (int i = 0; i < ROUNDS; i++) {
        if (is_consumer)
            sem_wait(&items);
        spend(is_consumer ? 1 : 2);
        if (!is_consumer)
            sem_post(&items);
    }
    return NULL;
}

static void *in_turns(void *number)
{
    for (int i = 0; i < ROUNDS; i++) {
        pthread_mutex_lock(&ledger);
        while (turn != (long)number)
            pthread_cond_wait(&changed, &ledger);
        pthread_mutex_unlock(&ledger);
        spend(1);
        pthread_mutex_lock(&ledger);
        turn = !turn;
        pthread_cond_signal(&changed);
        pthread_mutex_unlock(&ledger);
    }
    return NULL;
}

// As on a busy machine, the first thread loses its core whenever it wakes the second.
static void *in_unfair_turns(void *number)
{
    if (!number)
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    return in_turns(number);
}

static void keep_to_one_core(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

static void *by_flag(void *is_waiter)
{
    if (is_waiter)
        usleep(NAP);
    else
        spend(5);
    pthread_mutex_lock(&ledger);
    while (is_waiter && !turn)
        pthread_cond_wait(&changed, &ledger);
    if (!is_waiter) {
        turn = 1;
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&ledger);
    if (is_waiter)
        spend(3);
    return NULL;
}

// The waiter asks for the mutex before the signal, and gets it afterwards.
static void *by_held_flag(void *is_waiter)
{
    if (!is_waiter)
        pthread_mutex_lock(&ledger);
    pthread_barrier_wait(&pair);
    if (is_waiter) {
        pthread_mutex_lock(&ledger);
    } else {
        usleep(NAP);
        spend(5);
        pthread_cond_signal(&changed);
    }
    pthread_mutex_unlock(&ledger);
    if (is_waiter)
        spend(3);
    return NULL;
}

static void *under_locks(void *unused)
{
    pthread_mutex_lock(&ledger);
    usleep(NAP / 10);
    spend(3);
    pthread_mutex_unlock(&ledger);
    pthread_mutex_t own = PTHREAD_MUTEX_INITIALIZER;
    for (int i = 0; i < 2; i++)
        if (pthread_mutex_trylock(&own) != 0)
            spend(1);
    pthread_mutex_unlock(&own);
    pthread_mutex_destroy(&own);
    return unused;
}

static void *with_own_mutex(void *number)
{
    static pthread_mutex_t *reused;
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    reused = reused ? reused : malloc(sizeof(pthread_mutex_t));
    for (long i = 0; i < 2; i++) {
        pthread_mutex_init(reused, &recursive);
        pthread_mutex_lock(reused);
        pthread_mutex_lock(reused);
        spend(1 + i);
        pthread_mutex_unlock(reused);
        spend(1);
        pthread_mutex_unlock(reused);
        pthread_mutex_destroy(reused);
    }
    pthread_rwlock_rdlock(&table);
    spend(1);
    pthread_rwlock_unlock(&table);
    pthread_rwlock_wrlock(&table);
    spend(1);
    pthread_rwlock_unlock(&table);
    return number;
}

static void *after_many_mutexes(void *unused)
{
    enum { COUNT = 110000 };
    pthread_mutex_t *many = calloc(COUNT, sizeof(pthread_mutex_t));
    for (int i = 0; i < COUNT; i++) {
        pthread_mutex_lock(&many[i]);
        pthread_mutex_unlock(&many[i]);
    }
    free(many);
    return under_locks(unused);
}

static void *too_late(void *is_waiter)
{
    if (is_waiter) {
        usleep(NAP);
        pthread_mutex_lock(&ledger);
        pthread_cond_timedwait(&changed, &ledger, &(struct timespec){0});
        pthread_mutex_unlock(&ledger);
    }
    spend(is_waiter ? 3 : 5);
    if (!is_waiter) {
        pthread_mutex_lock(&ledger);
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&ledger);
    }
    return NULL;
}

// Only the last wake has the sleeper's mask, so the tool waits for it in vain after the others.
static void *by_masks(void *is_sleeper)
{
    enum { WAKES = 4 };
    static int word;
    if (is_sleeper) {
        syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, 0, NULL, NULL, 1);
        return NULL;
    }
    usleep(NAP);
    for (int i = 0; i < WAKES; i++) {
        syscall(SYS_futex, &word, FUTEX_WAKE_BITSET_PRIVATE, 1, NULL, NULL, 2);
        spend(1);
    }
    word = 1;
    syscall(SYS_futex, &word, FUTEX_WAKE_BITSET_PRIVATE, 1, NULL, NULL, 1);
    return NULL;
}

static void *spin(void *is_spinner)
{
    pthread_barrier_wait(&pair);
    if (!is_spinner)
        usleep(4 * NAP);
    while (is_spinner && !is_done)
        continue;
    spend(is_spinner ? 1 : 100);
    is_done = 1;
    return NULL;
}

static void fork_children(char *program)
{
    if (fork() == 0) {
        spend(4);
        execl(program, program, "join", NULL);
    }
    if (fork() == 0) {
        spend(3);
        _exit(0);
    }
    usleep(NAP);
    while (wait(NULL) > 0)
        continue;
}

// The reader is the parent, which then hands the result back by a second pipe.
static void use_pipes(void)
{
    int up[2];
    int down[2];
    char byte = 0;
    if (pipe(up) != 0 || pipe(down) != 0)
        abort();
    int is_child = fork() == 0;
    if (!is_child && read(up[0], &byte, 1) != 1)
        abort();
    spend(is_child ? 5 : 3);
    if (write(is_child ? up[1] : down[1], &byte, 1) != 1)
        abort();
    if (is_child) {
        spend(read(down[0], &byte, 1));
        _exit(0);
    }
    wait(NULL);
}

static void handle(int signal)
{
    spend(signal == SIGUSR1);
}

static void fiber(void)
{
    for (;;) {
        spend(1);
        swapcontext(&contexts[1], &contexts[0]);
    }
}

static void switch_stacks(void)
{
    static char stack[1 << 16];
    signal(SIGUSR1, handle);
    raise(SIGUSR1);
    getcontext(&contexts[1]);
    contexts[1].uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&contexts[1], fiber, 0);
    for (int i = 0; i < 2; i++)
        swapcontext(&contexts[0], &contexts[1]);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void *(*body)(void *);
        long count;
        int nap;
    } cases[] = {{"join", unequal, 3, NAP},         {"barrier", in_phases, 3, 0},
                 {"semaphore", by_semaphore, 2, 0}, {"turns", in_turns, 2, 0},
                 {"flag", by_flag, 2, 0},           {"held", by_held_flag, 2, 0},
                 {"locks", under_locks, 3, 0},      {"spin", spin, 2, 0},
                 {"reuse", with_own_mutex, 1, 0},   {"mutexes", after_many_mutexes, 1, 0},
                 {"timeout", too_late, 2, 0},       {"unfair", in_unfair_turns, 2, 0},
                 {"masks", by_masks, 2, 0}};
    const char *name = argv[argc - 1];
    pthread_barrier_init(&barrier, NULL, 3);
    pthread_barrier_init(&pair, NULL, 2);
    sem_init(&items, 0, 0);
    if (strcmp(name, "unfair") == 0)
        keep_to_one_core();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (strcmp(name, cases[i].name) == 0)
            run_threads(cases[i].body, cases[i].count, cases[i].nap);
    if (strcmp(name, "fork") == 0)
        fork_children(argv[0]);
    if (strcmp(name, "pipes") == 0)
        use_pipes();
    if (strcmp(name, "stacks") == 0)
        switch_stacks();
    for (long i = 0; strcmp(name, "many") == 0 && i < 300; i++)
        spend(1 + (i % 10 == 0));
    spend(2);
    return 0;
}
