// SPDX-License-Identifier: GPL-2.0-or-later
// Confines itself in the steps that the letters of the first argument name, and works after each.
// The letter x runs the other arguments as a command.
#include <callgrind.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "posix.h"

enum { NOBODY = 65534 };

LEAF(work, 1000)

#define LOAD_NUMBER BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)
#define ANSWER(action) BPF_STMT(BPF_RET, action)
#define ON(name, action) BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_##name, 0, 1), ANSWER(action)
#define ALLOW(name) ON(name, SECCOMP_RET_ALLOW)
#define KILL(name) ON(name, SECCOMP_RET_KILL_PROCESS)
#define FILTER(name, ...)                                                                          \
    static struct sock_filter name##_rules[] = {__VA_ARGS__};                                      \
    static const struct sock_fprog name = {sizeof name##_rules / sizeof name##_rules[0],           \
                                           name##_rules}

// What this program and Valgrind's core need once they run.
FILTER(only_the_least, LOAD_NUMBER, ALLOW(read), ALLOW(write), ALLOW(close), ALLOW(exit_group),
       ALLOW(rt_sigprocmask), ALLOW(rt_sigtimedwait), ALLOW(rt_sigaction), ALLOW(gettid),
       ALLOW(getpid), ALLOW(mmap), ALLOW(munmap), ALLOW(clone), ALLOW(wait4), ALLOW(pipe),
       ALLOW(pipe2), ALLOW(fcntl), ALLOW(set_robust_list), ALLOW(prctl), ALLOW(sched_yield),
#ifdef __i386__
       ALLOW(mmap2),
#endif
       ANSWER(SECCOMP_RET_KILL_PROCESS));
FILTER(no_sockets, LOAD_NUMBER, KILL(socket), KILL(socketpair), KILL(sendmsg), KILL(recvmsg),
       KILL(shutdown), ON(getppid, SECCOMP_RET_ERRNO | EDOM), ANSWER(SECCOMP_RET_ALLOW));

static void install(const struct sock_fprog *filter)
{
    const volatile struct sock_fprog *seen = filter;
    struct sock_fprog before = *filter;
    REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter) == 0);
    REQUIRE(seen->len == before.len && seen->filter == before.filter);
}

FN int crash(UNUSED const void *a, UNUSED const void *b)
{
    static int *volatile nowhere;
    return *nowhere;
}

FN void take_step(char *step, char **argv)
{
    switch (*step) {
    case 'l':
        return install(&only_the_least);
    case 's':
        install(&no_sockets);
        REQUIRE(syscall(SYS_getppid) == -1 && errno == EDOM);
        return;
    case 'k':
        syscall(SYS_shutdown, -1, 0);
        return;
    case 'r':
        REQUIRE(chroot("root") == 0 && chdir("/") == 0);
        return;
    case 'm':
        REQUIRE(unshare(CLONE_NEWNS) == 0 && mount("none", "results", "tmpfs", 0, NULL) == 0);
        return;
    case 'u':
        REQUIRE(setuid(NOBODY) == 0);
        return;
    case 'p':
        REQUIRE(symlink("../secret", "results/out") == 0);
        return;
    case 'd':
        CALLGRIND_DUMP_STATS;
        return;
    case 'c':
        return qsort((char[2]){0}, 2, 1, crash);
    case 'f':
        if (fork() == 0)
            return;
        await_child();
        _exit(0);
    case 'e':
        execl(argv[0], argv[0], step + 1, NULL);
        abort();
    default:
        execvp(argv[2], argv + 2);
        abort();
    }
}

int main(UNUSED int argc, char **argv)
{
    for (char *step = argv[1]; *step; step++) {
        take_step(step, argv);
        work();
    }
}
