// SPDX-License-Identifier: GPL-2.0-or-later
// Benchmarks with set-up in each kind of place. The argument chooses which of them runs.
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "known.h"

LEAF(small, 100)
LEAF(large, 1000)
LEAF(set_up, 5000)

static sem_t wanted, done;
static jmp_buf escape;
static void *volatile kept;

static void *serve(UNUSED void *argument)
{
    set_up();
    sem_post(&done);
    sem_wait(&wanted);
    large();
    return NULL;
}

FN void prepare(void)
{
    set_up();
    small();
}

FN void prepare_and_escape(void)
{
    set_up();
    longjmp(escape, 1);
}

FN void prepare_pool(pthread_t *thread)
{
    pthread_create(thread, NULL, serve, NULL);
    sem_wait(&done);
}

FN void prepare_in_child(char *program)
{
    if (fork() == 0) {
        set_up();
        execl(program, program, "image", NULL);
    }
    wait(NULL);
}

FN void bench_plain(void)
{
    for (int i = 0; i < 300; i++) {
        prepare();
        small();
    }
}

FN void bench_elsewhere(char *program)
{
    pthread_t thread;
    if (setjmp(escape) == 0)
        prepare_and_escape();
    prepare_in_child(program);
    prepare_pool(&thread);
    small();
    sem_post(&wanted);
    pthread_join(thread, NULL);
}

FN void bench_allocate(void)
{
    for (int i = 0; i < 300; i++) {
        kept = malloc(10);
        free(kept);
    }
}

int main(UNUSED int count, char **arguments)
{
    if (strcmp(arguments[1], "plain") == 0)
        bench_plain();
    else if (strcmp(arguments[1], "elsewhere") == 0)
        bench_elsewhere(arguments[0]);
    else if (strcmp(arguments[1], "allocate") == 0)
        bench_allocate();
    else
        set_up();
    return 0;
}
