// SPDX-License-Identifier: GPL-2.0-or-later
// Calls a null pointer 20,000 times, and recovers with siglongjmp. With an argument it overflows
// its stack instead, 3 times.
#include <setjmp.h>

#include "posix.h"

LEAF(after, 100)
NAKED(call_null, "xor %eax,%eax; call *%rax")
NAKED(overflow, "sub $1000,%rsp; call overflow")

static sigjmp_buf home;

HANDLER(handler)
{
    siglongjmp(home, 1);
}

THREAD(survivor)
{
    static char area[AREA];
    use_alternate_stack(area);
    REPEAT(argument ? 3 : 20000)
    {
        if (!sigsetjmp(home, 1))
            (argument ? overflow : call_null)();
        after();
    }
    return NULL;
}

int main(UNUSED int argc, char **argv)
{
    catch_signal(SIGSEGV, handler, SA_ONSTACK);
    run_thread(survivor, argv[1]);
}
