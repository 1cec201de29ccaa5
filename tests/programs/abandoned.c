// SPDX-License-Identifier: GPL-2.0-or-later
// Starts 100,000 fibers, each of which yields from four calls deep and is never resumed. The
// argument says what becomes of their stacks.
#include "fibers.h"
#include "posix.h"

enum { FIBERS = 100000, SMALL_WORDS = 32 };

LEAF(work, 10)

static void *main_sp, *fiber_sp;

FN void inner(void)
{
    work();
    switch_stack(&fiber_sp, main_sp);
}

FN void middle(void)
{
    inner();
}

FN void outer(void)
{
    middle();
}

FN void fiber(void)
{
    outer();
}

FN void launch(void **top)
{
    switch_stack(&main_sp, fiber_below(top, fiber));
}

int main(int argc, char **argv)
{
    size_t step = MODE("reused") ? 0 : MODE("kept") ? SMALL_WORDS * sizeof(void *) : PAGE;
    char *stack = map_memory(FIBERS * step + PAGE, PROT_READ | PROT_WRITE);
    for (int i = 0; i < FIBERS; i++, stack += step) {
        launch((void **)(stack + PAGE));
        if (step == PAGE)
            munmap(stack, PAGE);
    }
}
