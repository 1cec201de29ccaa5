// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/triggers.h"

#include "tool/runtime/timeline_sync.h"

static TriggerListener *listener;
static BenchmarkListener *begin_benchmark, *end_benchmark;
static ExclusionListeners exclusions;

void triggers_listen(TriggerListener *new_listener)
{
    listener = new_listener;
}

void triggers_listen_for_benchmarks(BenchmarkListener *on_call, BenchmarkListener *on_return)
{
    begin_benchmark = on_call;
    end_benchmark = on_return;
}

void triggers_listen_for_exclusions(ExclusionListeners listeners)
{
    exclusions = listeners;
}

static UInt exclusions_among(UInt triggers)
{
    return triggers & ANY_EXCLUSION & (callstack_running_is_inside() ? ~ON_CALL_AWAIT_TIMER : ~0);
}

void triggers_push(const Call *call, Context *caller)
{
    UInt triggers = callstack_triggers_of(call), due = triggers & (ON_CALL_DUMP | ON_CALL_ZERO);
    if (due)
        listener(call->function->symbol, due);
    if ((triggers & ON_CALL_BENCH) && !callstack_running_is_inside())
        begin_benchmark(call->function->symbol);
    if (triggers && exclusions_among(triggers))
        exclusions.before_call(exclusions_among(triggers));
    callstack_push(call, caller);
    if (callstack_running_top()->flags & FRAME_SYNCS)
        timeline_sync_enter();
}

void triggers_pop(void)
{
    const Frame *top = callstack_running_top();
    const Symbol *symbol = frame_function(top)->symbol;
    if ((top->flags & FRAME_TRIGGERED) && (symbol->options.triggers & ON_CALL_EXCLUDE))
        exclusions.before_return(ON_CALL_EXCLUDE);
    if (top->flags & FRAME_SYNCS)
        timeline_sync_leave();
    UInt triggers = callstack_pop();
    if (triggers && exclusions_among(triggers))
        exclusions.after_return(exclusions_among(triggers));
    if (triggers & ON_RETURN_DUMP)
        listener(symbol, ON_RETURN_DUMP);
    if ((triggers & ON_CALL_BENCH) && !callstack_running_is_inside())
        end_benchmark(symbol);
}
