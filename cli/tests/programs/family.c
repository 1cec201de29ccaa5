// SPDX-License-Identifier: GPL-2.0-or-later
// Each word of the command line does one thing, and calls step() as often as the last number said.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int sink;

__attribute__((noinline)) void step(void)
{
    sink++;
}

static void work(long steps)
{
    while (steps-- > 0)
        step();
}

// The child works, and is killed once it has said so.
static void lose_child(long steps)
{
    int done[2];
    char byte = 0;
    pid_t child = pipe(done) == 0 ? fork() : -1;
    if (child == 0) {
        work(steps);
        if (write(done[1], &byte, 1) == 1)
            pause();
    }
    if (child > 0 && read(done[0], &byte, 1) == 1)
        kill(child, SIGKILL);
    wait(NULL);
}

int main(int argc, char **argv)
{
    long steps = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "fork") == 0) { // The child goes on, and the parent only waits.
            int status = 0;
            if (fork() > 0)
                return wait(&status) < 0 || status != 0;
        } else if (strcmp(argv[i], "exec") == 0) {
            execv(argv[i + 1], argv + i + 1);
        } else if (strcmp(argv[i], "lose") == 0) {
            lose_child(steps);
        } else if (strcmp(argv[i], "die") == 0) { // The core would catch a SIGKILL to itself.
            if (fork() == 0)
                _exit(kill(getppid(), SIGKILL));
            pause();
        } else {
            steps = strtol(argv[i], NULL, 10);
            work(steps);
        }
    }
    return 0;
}
