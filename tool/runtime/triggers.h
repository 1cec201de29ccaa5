// SPDX-License-Identifier: GPL-2.0-or-later
// Opens and closes calls together with the dumps and zeroes that options tie to them. Those come
// before the push or after the pop, so they always see a whole shadow stack.
#ifndef ARCGRIND_RUNTIME_TRIGGERS_H
#define ARCGRIND_RUNTIME_TRIGGERS_H

#include "callstack.h"

// Hears of ON_CALL_DUMP, ON_CALL_ZERO and ON_RETURN_DUMP. Writing profiles is a higher layer's job.
typedef void TriggerListener(const Symbol *symbol, UInt triggers);
void triggers_listen(TriggerListener *listener);
// These hear of the calls that --bench names, unless the stack is inside one already.
typedef void BenchmarkListener(const Symbol *symbol);
void triggers_listen_for_benchmarks(BenchmarkListener *on_call, BenchmarkListener *on_return);

// These hear of the ANY_EXCLUSION flags. Only an outermost measured call has ON_CALL_AWAIT_TIMER.
typedef void ExclusionListener(UInt triggers);
typedef struct {
    ExclusionListener *before_call, *before_return, *after_return;
} ExclusionListeners;
void triggers_listen_for_exclusions(ExclusionListeners listeners);

// As callstack_push() and callstack_pop(), for a call that really starts or ends now.
void triggers_push(const Call *call, Context *caller);
void triggers_pop(void);

#endif
