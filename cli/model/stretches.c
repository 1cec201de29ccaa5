// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/stretches.h"

#include <stdlib.h>

const char *stretch_reason(OrderKind reason)
{
    static const char *const reasons[ORDER_KINDS] = {
        [ORDER_START] = "thread start", [ORDER_JOIN] = "join",
        [ORDER_FORK] = "fork",          [ORDER_REAP] = "child process",
        [ORDER_LEAVE] = "barrier",      [ORDER_TAKE] = "semaphore or task",
        [ORDER_WOKEN] = "wake-up",      [ORDER_CHECK] = "condition",
        [ORDER_ENTER] = "region start", [ORDER_CLOSE] = "region end",
        [ORDER_RECEIVE] = "pipe"};
    return reasons[reason];
}

void stretches_free(Stretches *stretches)
{
    for (size_t i = 0; i < stretches->thread_count; i++)
        free(stretches->of_thread[i].items);
    free(stretches->of_thread);
    free(stretches->all.items);
}
