// SPDX-License-Identifier: GPL-2.0-or-later
// A signal handler turns a fault into an exception.
#include <csignal>

#include "known.h"

extern "C" {
LEAF(after, 1000)

FN void handler(UNUSED int number)
{
    throw 1;
}

FN void store(volatile int *address)
{
    *address = 1;
}

FN void catcher()
{
    try {
        store(nullptr);
    } catch (int) {
    }
    after();
}
}

int main()
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGSEGV, &action, nullptr);
    REPEAT(10) catcher();
}
