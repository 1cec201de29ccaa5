// SPDX-License-Identifier: GPL-2.0-or-later
// Each image works and, while argv[1] has characters left, takes the first as what to do next.
#include <callgrind.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "posix.h"

LEAF(work, 1000)

static char **arguments;

THREAD(replace)
{
    execv(arguments[0], arguments);
    exit(1);
}

HANDLER(handler)
{
    replace(NULL);
}

FN void act(char action)
{
    if (action == 'e')
        replace(NULL);
    if (action == 't')
        run_thread(replace, NULL);
    if (action == 's')
        raise(SIGUSR1);
    if (action == 'a')
        fexecve(open(arguments[0], O_RDONLY), arguments, environ);
    if (action == 'x')
        execl("/dev/null", "not a program", NULL);
    if (action == '3')
        execl("./prog32", "./prog32", arguments[1], NULL);
    if (action == '6')
        execl("./prog", "./prog", arguments[1], NULL);
    if (action == 'c')
        REQUIRE(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    if (action == 'd')
        CALLGRIND_DUMP_STATS;
    if (action == 'f' && fork() != 0) {
        await_child();
        exit(0);
    }
}

int main(UNUSED int argc, char **argv)
{
    arguments = argv;
    catch_signal(SIGUSR1, handler, SA_NODEFER);
    for (work(); *argv[1]; work())
        act(*argv[1]++);
}
