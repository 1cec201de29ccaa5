// SPDX-License-Identifier: GPL-2.0-or-later
// Works, tries an exec of a missing file, works again, and then execs itself.
#include "posix.h"

LEAF(before_exec, 1000000)
LEAF(after_exec, 1000)

int main(int argc, char **argv)
{
    if (MODE("again")) {
        after_exec();
        return 0;
    }
    before_exec();
    execl("./missing", "missing", NULL);
    before_exec();
    execl(argv[0], argv[0], "again", NULL);
    return 1;
}
