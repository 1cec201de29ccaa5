// SPDX-License-Identifier: GPL-2.0-or-later
// Ten threads leave by pthread_exit and ten are cancelled, all from a nested call.
#include <semaphore.h>

#include "posix.h"

LEAF(work, 1000)
LEAF(tidy, 100)
LEAF(after, 2000000)

static sem_t ready;

FN void cleanup(UNUSED void *argument)
{
    tidy();
}

FN void leave(void)
{
    work();
    pthread_exit(NULL);
}

FN void block(void)
{
    work();
    sem_post(&ready);
    for (;;)
        pause();
}

THREAD(body)
{
    pthread_cleanup_push(cleanup, NULL);
    if (argument)
        block();
    else
        leave();
    pthread_cleanup_pop(0);
    return NULL;
}

int main(void)
{
    sem_init(&ready, 0, 0);
    REPEAT(10)
    {
        run_thread(body, NULL);
        pthread_t thread;
        pthread_create(&thread, NULL, body, "cancelled");
        sem_wait(&ready);
        usleep(10000);
        pthread_cancel(thread);
        pthread_join(thread, NULL);
    }
    after();
}
