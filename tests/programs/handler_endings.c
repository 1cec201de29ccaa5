// SPDX-License-Identifier: GPL-2.0-or-later
// A handler that has interrupted victim ends in the way that the argument names.
#include "posix.h"

LEAF(work, 10000)
LEAF(after, 1000)

static int leaves_thread;

FN void finish(ucontext_t *context)
{
    work();
    if (leaves_thread)
        pthread_exit(NULL);
    setcontext(context);
}

HANDLER(handler)
{
    // The floating-point state of a signal's context is not laid out for setcontext.
    ucontext_t resumed;
    getcontext(&resumed);
    memcpy(resumed.uc_mcontext.gregs, ((ucontext_t *)context)->uc_mcontext.gregs,
           sizeof(gregset_t));
    finish(&resumed);
}

FN void victim(void)
{
    raise(SIGUSR1);
    after();
}

FN void cleanup(UNUSED void *argument)
{
    if (leaves_thread)
        after();
}

THREAD(body)
{
    pthread_cleanup_push(cleanup, NULL);
    victim();
    pthread_cleanup_pop(1);
    return NULL;
}

int main(int argc, char **argv)
{
    leaves_thread = MODE("pthread_exit");
    catch_signal(SIGUSR1, handler, SA_NODEFER);
    REPEAT(10) run_thread(body, NULL);
}
