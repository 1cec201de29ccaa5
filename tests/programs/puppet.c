// SPDX-License-Identifier: GPL-2.0-or-later
// Inside outer > inner, works once for each line of its input and echoes the line. In between it
// is blocked in read. After the line "spin" it stays busy in spin, until a file "stop" exists.
#include "posix.h"

LEAF(work, 1000)
LEAF(thread_work, 5000)
LEAF(busy, 100000)

FN void spin(void)
{
    while (access("stop", F_OK) != 0)
        busy();
}

FN void inner(void)
{
    char line[16];
    for (ssize_t size; (size = read(0, line, sizeof line)) > 0;) {
        work();
        REQUIRE(write(1, line, size) == size);
        if (line[0] == 's')
            spin();
    }
}

FN void outer(void)
{
    inner();
}

THREAD(worker)
{
    thread_work();
    return NULL;
}

int main(void)
{
    run_thread(worker, NULL);
    outer();
}
