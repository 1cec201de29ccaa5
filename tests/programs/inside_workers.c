// SPDX-License-Identifier: GPL-2.0-or-later
// bench hands work to three helpers, of the kind that the argument names. main starts another
// before it and after it.
#include "contexts.h"
#include "posix.h"

LEAF(inside, 1000000)
LEAF(outside, 1000)

static void (*task)(void);

FN void perform(void)
{
    task();
}

THREAD(worker)
{
    perform();
    return NULL;
}

THREAD(foreman)
{
    run_thread(worker, NULL);
    return NULL;
}

HANDLER(handler)
{
    perform();
}

FN void delegate(int argc, char **argv)
{
    static Coroutine coroutine;
    ucontext_t home;
    if (MODE("thread") || MODE("grandchild")) {
        run_thread(MODE("thread") ? worker : foreman, NULL);
    } else if (MODE("signal")) {
        raise(SIGUSR1);
    } else if (MODE("fiber")) {
        prepare(&coroutine, perform, &home);
        swapcontext(&home, &coroutine.context);
    } else if (MODE("fork")) {
        run_child(perform);
    } else if (fork() == 0) {
        execl(argv[0], argv[0], task == inside ? "inside" : "outside", NULL);
    } else {
        await_child();
    }
}

FN void bench(int argc, char **argv)
{
    task = inside;
    REPEAT(3) delegate(argc, argv);
    task = outside;
}

int main(int argc, char **argv)
{
    task = MODE("inside") ? inside : outside;
    if (MODE("inside") || MODE("outside")) {
        perform();
        return 0;
    }
    catch_signal(SIGUSR1, handler, 0);
    delegate(argc, argv);
    bench(argc, argv);
    delegate(argc, argv);
}
