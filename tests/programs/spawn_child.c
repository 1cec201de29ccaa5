// SPDX-License-Identifier: GPL-2.0-or-later
// The parent works, starts itself with posix_spawn and with vfork, and works again.
#include <spawn.h>

#include "posix.h"

LEAF(parent_work, 100000)
LEAF(child_work, 1000)

int main(int argc, char **argv)
{
    if (MODE("child")) {
        child_work();
        return 0;
    }
    char *arguments[] = {argv[0], "child", NULL};
    pid_t child = 0;
    parent_work();
    REQUIRE(posix_spawn(&child, argv[0], NULL, NULL, arguments, environ) == 0);
    await_child();
    if (vfork() == 0) { // NOLINT(clang-analyzer-security.insecureAPI.vfork): under test
        execv(argv[0], arguments);
        _exit(127);
    }
    await_child();
    parent_work();
}
