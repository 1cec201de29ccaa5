// SPDX-License-Identifier: GPL-2.0-or-later
// Two threads run the same loop.
#include <pthread.h>
#include <stddef.h>

static void *work(void *result)
{
    for (int i = 0; i < 100; i++)
        *(int *)result += i % 3 ? i : 1;
    return NULL;
}

int main(void)
{
    int results[2] = {0};
    pthread_t thread;
    pthread_create(&thread, NULL, work, &results[0]);
    work(&results[1]);
    pthread_join(thread, NULL);
    return results[0] != results[1];
}
