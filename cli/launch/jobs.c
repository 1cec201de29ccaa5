// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/jobs.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start(const Jobs *jobs, size_t job, const sigset_t *mask)
{
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, mask, NULL);
        jobs->run(job, jobs->data);
    }
    return child;
}

// A signal that is ignored, as under nohup, would be delivered if it were blocked.
static sigset_t awaited_signals(void)
{
    static const int stoppers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++) {
        struct sigaction action;
        if (sigaction(stoppers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, stoppers[i]);
    }
    return set;
}

int jobs_run(const Jobs *jobs)
{
    sigset_t awaited = awaited_signals();
    sigset_t original;
    sigprocmask(SIG_BLOCK, &awaited, &original);
    pid_t *children = allocate(jobs->count, sizeof *children); // 0 unless it is running.
    int stopper = 0;
    for (size_t started = 0, running = 0; running > 0 || (!stopper && started < jobs->count);) {
        for (; !stopper && started < jobs->count && running < jobs->most_at_once; running++) {
            children[started] = start(jobs, started, &original);
            started++;
        }
        int number = sigwaitinfo(&awaited, NULL);
        stopper = number > 0 && number != SIGCHLD ? number : stopper;
        for (size_t job = 0; job < started; job++) {
            int status = 0;
            if (children[job] && number == stopper)
                kill(children[job], stopper);
            if (!children[job] || waitpid(children[job], &status, WNOHANG) == 0)
                continue;
            children[job] = 0;
            running--;
            if (!stopper)
                jobs->ended(job, status, jobs->data);
        }
    }
    free(children);
    sigprocmask(SIG_SETMASK, &original, NULL);
    return stopper;
}
