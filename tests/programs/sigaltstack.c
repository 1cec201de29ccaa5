// SPDX-License-Identifier: GPL-2.0-or-later
// A handler runs 100 times on an alternate stack, whose place is the argument. It returns or,
// with -DESCAPE, leaves by siglongjmp from a nested call.
#include <setjmp.h>

#include "posix.h"

LEAF(work, 10000)
LEAF(after, 1000)

static sigjmp_buf home;

FN void respond(void)
{
    work();
#ifdef ESCAPE
    siglongjmp(home, 1);
#endif
}

HANDLER(handler)
{
    respond();
}

FN void provoke(void)
{
    raise(SIGUSR1);
}

THREAD(raiser)
{
    if (argument)
        use_alternate_stack(argument);
    REPEAT(100)
    {
        if (!sigsetjmp(home, 1))
            provoke();
        after();
    }
    return NULL;
}

int main(int argc, char **argv)
{
    static _Alignas(PAGE) char areas[2][AREA];
    char frame[AREA];
    catch_signal(SIGUSR1, handler, MODE("none") ? 0 : SA_ONSTACK);
    if (MODE("above"))
        run_thread_on(areas[0], raiser, areas[1]);
    else if (MODE("none"))
        raiser(NULL);
    else
        raiser(MODE("frame") ? frame : areas[0]);
}
