// SPDX-License-Identifier: GPL-2.0-or-later
// Three threads run in turn. One names itself, one is named by main, and one name has a newline.
#include <semaphore.h>

#include "posix.h"

LEAF(work, 1000)

static sem_t named;

THREAD(body)
{
    if (argument)
        pthread_setname_np(pthread_self(), argument);
    else
        sem_wait(&named);
    work();
    return NULL;
}

int main(void)
{
    pthread_t thread;
    sem_init(&named, 0, 0);
    pthread_setname_np(pthread_self(), "boss");
    run_thread(body, "first worker");
    pthread_create(&thread, NULL, body, NULL);
    pthread_setname_np(thread, "named by boss");
    sem_post(&named);
    pthread_join(thread, NULL);
    run_thread(body, "two\nlines");
}
