// SPDX-License-Identifier: GPL-2.0-or-later
// Starts teams of four threads, one team after another. Each thread sorts, and takes a shared lock.
// usage: threads TEAMS SORTS_PER_THREAD
#include <pthread.h>
#include <stdlib.h>

enum { TEAM_SIZE = 4, KEYS = 200 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static long sorts_per_thread;
static long sorts_done;

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static void *work(void *unused)
{
    int keys[KEYS];
    for (long sort = 0; sort < sorts_per_thread; sort++) {
        for (int i = 0; i < KEYS; i++)
            keys[i] = (int)((sort + i) * 7919 % 1009);
        qsort(keys, KEYS, sizeof keys[0], compare);
        pthread_mutex_lock(&lock);
        sorts_done++;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void run_team(void)
{
    pthread_t team[TEAM_SIZE];
    for (int i = 0; i < TEAM_SIZE; i++)
        if (pthread_create(&team[i], NULL, work, NULL) != 0)
            abort();
    for (int i = 0; i < TEAM_SIZE; i++)
        pthread_join(team[i], NULL);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    long teams = strtol(argv[1], NULL, 10);
    sorts_per_thread = strtol(argv[2], NULL, 10);
    for (long i = 0; i < teams; i++)
        run_team();
    return sorts_done != teams * TEAM_SIZE * sorts_per_thread;
}
