// SPDX-License-Identifier: GPL-2.0-or-later
// While one fiber runs inside running and another is suspended inside waiting, something happens
// that concerns every stack. The argument says what.
#include <setjmp.h>

#include "fibers.h"
#include "requests.h"

LEAF(early, 1000)
LEAF(late, 10000)

static void *main_sp, *waiting_sp, *running_sp;
static int argc;
static char **argv;
static sigjmp_buf back;

HANDLER(handler)
{
    siglongjmp(back, 1);
}

FN void happen(void)
{
    make_named_request(argc, argv);
    if (MODE("signal"))
        raise(SIGUSR1);
    if (MODE("fork") && fork() != 0) {
        await_child();
        _exit(0);
    }
}

FN void waiting(void)
{
    early();
    switch_stack(&waiting_sp, main_sp);
    late();
}

FN void running(void)
{
    early();
    if (!sigsetjmp(back, 1))
        happen();
    late();
}

FN void first(void)
{
    waiting();
    switch_stack(&waiting_sp, main_sp);
}

FN void second(void)
{
    running();
    switch_stack(&running_sp, main_sp);
}

int main(int count, char **arguments)
{
    static Stack stacks[2];
    static char area[AREA];
    argc = count;
    argv = arguments;
    use_alternate_stack(area);
    catch_signal(SIGUSR1, handler, SA_ONSTACK);
    switch_stack(&main_sp, fiber_on(&stacks[0], first));
    switch_stack(&main_sp, fiber_on(&stacks[1], second));
    switch_stack(&main_sp, waiting_sp);
    late();
}
