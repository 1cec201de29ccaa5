// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/harness.h"

#include "tool/core/debug_info.h"

#define STATE "benchmark::State"

static const struct {
    const HChar *method;
    UInt trigger;
} methods[] = {
    {"StartKeepRunning(", ON_RETURN_RESUME}, {"ResumeTiming(", ON_RETURN_RESUME},
    {"FinishKeepRunning(", ON_CALL_PAUSE},   {"PauseTiming(", ON_CALL_PAUSE},
    {"SkipWithError(", ON_CALL_SKIP},        {"SkipWithMessage(", ON_CALL_SKIP},
};

// If the library was inlined, nothing would ever start the timer.
static Bool can_follow_timer(void)
{
    static Bool can;
    can = can || core_has_function("_ZN9benchmark5State16StartKeepRunningEv");
    return can;
}

UInt harness_triggers(const Name *function, UInt given)
{
    const HChar *name = function->text;
    if ((given & ON_CALL_COLLECT) && VG_(strstr)(name, STATE "&") && can_follow_timer())
        return ON_CALL_AWAIT_TIMER;
    if (!VG_STREQN(sizeof STATE + 1, name, STATE "::") || VG_(strstr)(name, " [clone .cold"))
        return 0;
    for (UInt i = 0; i < COUNT_OF(methods); i++)
        if (VG_STREQN(VG_(strlen)(methods[i].method), name + sizeof STATE + 1, methods[i].method))
            return methods[i].trigger;
    return 0;
}
