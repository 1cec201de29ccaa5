// SPDX-License-Identifier: GPL-2.0-or-later
// outer calls inner, which works and then ends the process as the argument says.
#include <sys/stat.h>

#include "posix.h"

LEAF(work, 1000000)

THREAD(ender)
{
    exit(7);
}

HANDLER(handler)
{
    exit(7);
}

FN void inner(int argc, char **argv)
{
    work();
    catch_signal(SIGUSR1, handler, 0);
    if (MODE("abort"))
        abort();
    if (MODE("sigterm"))
        raise(SIGTERM);
    if (MODE("handler"))
        raise(SIGUSR1);
    if (MODE("thread"))
        run_thread(ender, NULL);
    if (MODE("chdir"))
        REQUIRE(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    if (MODE("close"))
        for (int descriptor = 0; descriptor < 1000; descriptor++)
            close(descriptor);
    exit(7);
}

FN void outer(int argc, char **argv)
{
    inner(argc, argv);
}

int main(int argc, char **argv)
{
    outer(argc, argv);
}
