// SPDX-License-Identifier: GPL-2.0-or-later
// Prints what each clock shows, and by how many milliseconds each kind of wait moves the time on.
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

#include "known.h"

LEAF(work, 1000)

enum { MILLISECOND = 1000000, SECOND = 1000000000, WAIT = 20 };

static sem_t posted;
static volatile sig_atomic_t has_rung;

static long now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static struct timespec after(clockid_t clock, long milliseconds)
{
    long time = now(clock) + milliseconds * MILLISECOND;
    return (struct timespec){time / SECOND, time % SECOND};
}

static void lap(const char *name)
{
    static long last;
    long time = now(CLOCK_MONOTONIC);
    if (name)
        printf("%s %ld\n", name, (time - last) / MILLISECOND);
    last = now(CLOCK_MONOTONIC);
}

static void *post_late(UNUSED void *argument)
{
    usleep(WAIT * 1000);
    sem_post(&posted);
    return NULL;
}

static void ring(UNUSED int number)
{
    has_rung = 1;
}

static void print_readings(void)
{
    unsigned processor = 0;
    unsigned long long start = __rdtsc();
    for (int i = 0; i < 1000; i++)
        work();
    printf("cycles %llu\n", (__rdtscp(&processor) - start) / 100000);
    struct timeval date;
    struct rusage usage;
    gettimeofday(&date, NULL);
    getrusage(RUSAGE_SELF, &usage);
    printf("date %ld\n", (long)time(NULL));
    printf("readings %llu %ld %ld %ld %ld %ld\n", start, (long)date.tv_usec,
           (long)usage.ru_utime.tv_usec, (long)times(NULL), (long)clock(),
           now(CLOCK_THREAD_CPUTIME_ID));
}

static void wait_for_timers(void)
{
    unsigned long long expirations = 0;
    int timer = timerfd_create(CLOCK_REALTIME, 0);
    timerfd_settime(timer, TFD_TIMER_ABSTIME,
                    &(struct itimerspec){.it_value = after(CLOCK_REALTIME, WAIT)}, NULL);
    if (read(timer, &expirations, sizeof expirations) > 0)
        lap("timerfd");
    sigset_t blocked;
    sigset_t usual;
    sigfillset(&blocked);
    sigprocmask(SIG_SETMASK, &blocked, &usual);
    signal(SIGALRM, ring);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = WAIT * 1000L}, NULL);
    while (!has_rung)
        sigsuspend(&usual);
    lap("alarm");
}

int main(int count, char **arguments)
{
    if (count > 1) {
        printf("uptime %ld\n", now(CLOCK_MONOTONIC) / MILLISECOND / 100);
        return 0;
    }
    print_readings();
    lap(NULL);
    usleep(WAIT * 1000);
    lap("sleep");
    poll(NULL, 0, WAIT);
    lap("poll");
    select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = WAIT * 1000L});
    lap("select");
    struct timespec deadline = after(CLOCK_MONOTONIC, WAIT);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
    lap("until");
    deadline = after(CLOCK_REALTIME, WAIT);
    if (sem_timedwait(&posted, &deadline) != 0 && errno == ETIMEDOUT)
        lap("timeout");
    wait_for_timers();

    pthread_t thread;
    pthread_create(&thread, NULL, post_late, NULL);
    deadline = after(CLOCK_MONOTONIC, 100000);
    if (sem_clockwait(&posted, CLOCK_MONOTONIC, &deadline) == 0)
        lap("woken");
    fflush(stdout);
    return execl(arguments[0], arguments[0], "again", NULL);
}
