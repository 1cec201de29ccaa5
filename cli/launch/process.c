// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/process.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNAL_BASE = 128 };

static sigset_t original_mask;
static bool was_sigchld_ignored;

static sigset_t awaited_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&set, numbers[i]);
    return set;
}

// If SIGCHLD were ignored, as it can be by inheritance, the child's status would be thrown away.
static pid_t checked_fork(void)
{
    fflush(NULL);
    was_sigchld_ignored |= signal(SIGCHLD, SIG_DFL) == SIG_IGN;
    pid_t child = fork();
    if (child < 0)
        fail("cannot start a process: %s", strerror(errno));
    return child;
}

// Both ends are above the standard descriptors, even if those are closed, and close on exec.
static void make_pipe(int *ends)
{
    int low[2];
    if (pipe(low) != 0)
        fail("cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (ends[i] < 0)
            fail("cannot make a pipe: %s", strerror(errno));
        close(low[i]);
    }
}

// Only the parent keeps the pipe open. However it dies, the first end to close makes the kernel
// signal the owner of the other. PR_SET_PDEATHSIG would be lost when the program changes its user.
static void die_with_holder_of(const int *ends)
{
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETOWN, getpid());
        fcntl(ends[i], F_SETSIG, SIGKILL);
        fcntl(ends[i], F_SETFL, O_ASYNC);
    }
}

pid_t process_fork(void)
{
    int ends[2];
    make_pipe(ends);
    sigset_t awaited = awaited_signals();
    sigprocmask(SIG_BLOCK, &awaited, &original_mask);
    pid_t child = checked_fork();
    if (child == 0) {
        die_with_holder_of(ends);
        signal(SIGCHLD, was_sigchld_ignored ? SIG_IGN : SIG_DFL);
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
    }
    return child;
}

static void do_nothing(int number)
{
    (void)number;
}

// A handler, unlike SIG_IGN, does not pass on to the programs that we start.
void process_survive_failed_writes(void)
{
    static const int numbers[] = {SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (signal(numbers[i], do_nothing) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
    }
}

void process_exec(char *const *argv, char *const *environment)
{
    execvpe(argv[0], argv, environment);
    int error = errno;
    message("cannot run %s: %s", argv[0], strerror(error));
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}

// Collects each child that has ended, since a program may wait for an orphan's pid to vanish.
static bool has_ended(pid_t child, int *status)
{
    pid_t ended = 0;
    do
        ended = waitpid(-1, status, WNOHANG);
    while (ended > 0 && ended != child);
    return ended != 0;
}

bool process_adopt_orphans(void)
{
    return has_ended(0, NULL) && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

bool process_wait_for_orphans(unsigned seconds)
{
    enum { LOOKS_PER_SECOND = 200 };
    for (unsigned looks = 0; !has_ended(0, NULL); looks++) {
        if (looks == seconds * LOOKS_PER_SECOND)
            return false;
        usleep(1000000 / LOOKS_PER_SECOND);
    }
    return true;
}

int process_wait(pid_t child)
{
    sigset_t awaited = awaited_signals();
    int status = 0;
    while (!has_ended(child, &status)) {
        siginfo_t signal = {0};
        // The terminal sends Ctrl-C to the child as well, and twice may mean more than once.
        if (sigwaitinfo(&awaited, &signal) > 0 && signal.si_signo != SIGCHLD &&
            (signal.si_code != SI_KERNEL || signal.si_signo == SIGHUP))
            kill(child, signal.si_signo);
    }
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    return status;
}

void process_exit_like(int status)
{
    if (!WIFSIGNALED(status))
        exit(WEXITSTATUS(status));
    fflush(NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // The crash was not ours.
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
    exit(EXIT_SIGNAL_BASE + WTERMSIG(status));
}

static char *read_all(int descriptor)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    char chunk[BUFSIZ];
    for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) > 0;)
        fwrite(chunk, 1, (size_t)count, out);
    fclose(out);
    return text;
}

char *process_capture(char *const *argv, bool *succeeded)
{
    return process_capture_with(argv, environ, succeeded);
}

char *process_capture_with(char *const *argv, char *const *environment, bool *succeeded)
{
    int ends[2];
    make_pipe(ends);
    pid_t child = checked_fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        process_exec(argv, environment);
    }
    close(ends[1]);
    char *text = read_all(ends[0]);
    close(ends[0]);
    int status = 0;
    *succeeded = waitpid(child, &status, 0) == child && status == 0;
    return text;
}

char *process_find(const char *name, bool (*accept)(const char *path))
{
    for (const char *directory = getenv("PATH"); directory;) {
        int length = (int)strcspn(directory, ":");
        char *path = string_format("%.*s%s/%s", length, directory, length ? "" : ".", name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 &&
            (!accept || accept(path)))
            return path;
        free(path);
        directory = directory[length] ? directory + length + 1 : NULL;
    }
    return NULL;
}

char *process_executable(pid_t pid)
{
    char link[32];
    char path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/%d/exe", (int)pid);
    ssize_t length = readlink(link, path, sizeof path);
    return length > 0 ? string_copy(path, (size_t)length) : NULL;
}
