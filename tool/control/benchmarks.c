// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/benchmarks.h"

#include "tool/base/options.h"
#include "tool/control/parts.h"
#include "tool/model/thread_profiles.h"
#include "tool/runtime/heap_peaks.h"
#include "tool/runtime/threads.h"
#include "tool/runtime/triggers.h"

// A harness may call a function millions of times, so the calls after these share one part.
enum { MOST_CALLS_WITH_OWN_PART = 100 };

typedef struct {
    KeyedHeader header;
    Name *label;
    ThreadProfile *profile;
    ULong calls;
    UInt open_calls;     // on any stack
    ULong outside_since; // callstack_instructions_outside() when the first of those began
    ListLink among_open;
} Benchmark;

static KeyedTable benchmarks = KEYED_TABLE(Name *);
static ListLink *open_benchmarks; // the latest first

static Benchmark *benchmark_for(Name *label)
{
    Benchmark *benchmark = keyed_find(&benchmarks, &label);
    if (!benchmark) {
        benchmark = keyed_add(&benchmarks, &label, sizeof *benchmark);
        benchmark->profile = thread_profiles_add(0);
        benchmark->profile->label.name = label;
    }
    return benchmark;
}

static void share_other_threads(void)
{
    if (options.bench_has_all_threads)
        threads_collect_all_in(
            open_benchmarks ? LIST_MEMBER(Benchmark, among_open, open_benchmarks)->profile : NULL);
}

static void begin_call(const Symbol *symbol)
{
    Benchmark *benchmark = benchmark_for(symbol->name);
    benchmark->calls++;
    benchmark->profile->label.calls++;
    if (!benchmark->open_calls++) {
        benchmark->outside_since = callstack_instructions_outside();
        heap_peaks_restart(benchmark->profile);
        list_join(&open_benchmarks, &benchmark->among_open);
    }
    threads_begin_benchmark(benchmark->profile);
    share_other_threads();
}

static void end_call(const Symbol *symbol)
{
    Benchmark *benchmark = benchmark_for(symbol->name);
    threads_end_benchmark();
    // A call that was open before instrumentation started has not been seen to begin.
    if (!benchmark->open_calls || --benchmark->open_calls)
        return;
    benchmark->profile->label.other_instructions += callstack_instructions_outside() -
                                                    benchmark->outside_since -
                                                    benchmark->profile->timers.outside_in_pauses;
    benchmark->profile->timers.outside_in_pauses = 0;
    list_leave(&benchmark->among_open);
    share_other_threads();
    // The next call would zero this one's cost too.
    if (benchmark->calls <= MOST_CALLS_WITH_OWN_PART || benchmark->profile->label.was_zeroed)
        parts_dump(benchmark->profile, NULL);
}

void benchmarks_init(void)
{
    triggers_listen_for_benchmarks(begin_call, end_call);
    if (*options.inherited.label)
        threads_start_in(benchmark_for(names_intern(options.inherited.label))->profile);
}

static Bool forget_calls(void *record)
{
    Benchmark *benchmark = record;
    benchmark->open_calls = 0;
    benchmark->profile->label = (Label){.name = benchmark->label};
    benchmark->profile->timers = (Timers){0};
    list_leave(&benchmark->among_open);
    return False;
}

void benchmarks_enter_child(void)
{
    keyed_sweep(&benchmarks, forget_calls);
}
