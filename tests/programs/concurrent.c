// SPDX-License-Identifier: GPL-2.0-or-later
// Four threads are all inside the same calls at once, and take turns in the middle of them. The
// argument says what happens while they are.
#include "requests.h"

enum { THREADS = 4 };

LEAF(early, 1000000)
LEAF(late, 2000000)

static pthread_barrier_t barrier;

FN void inner(void)
{
    early();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    late();
}

THREAD(body)
{
    inner();
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, body, NULL);
    pthread_barrier_wait(&barrier);
    make_named_request(argc, argv);
    if (MODE("fork"))
        run_child(late);
    if (MODE("exec"))
        execlp("true", "true", NULL);
    if (MODE("exit"))
        return 0;
    pthread_barrier_wait(&barrier);
    if (MODE("leave"))
        pthread_exit(NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}
