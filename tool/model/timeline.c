// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/timeline.h"

#include "tool/base/options.h"

enum { FIRST_THRESHOLD = 1000, ORDERINGS_PER_CALL = 5, CALLS_PER_SYSCALL = 4 };

Timeline timeline = {.threshold = FIRST_THRESHOLD};

void timeline_init(void)
{
    timeline.threads = NEW_ARRAY(TimelineThread *);
    timeline.calls = NEW_ARRAY(TimedCall);
    timeline.orderings = NEW_ARRAY(Ordering);
    timeline.syscalls = NEW_ARRAY(BlockingCall);
    timeline.last_number = MAX(options.inherited.timeline_threads, 1);
}

// The thread that makes an exec goes on in the next image.
TimelineThread *timeline_add_thread(TimelineThread *parent, ThreadId tid)
{
    TimelineThread *thread = allocate_forever(sizeof *thread);
    thread->tid = tid;
    VG_(addToXA)(timeline.threads, &thread);
    if (!parent) {
        thread->number = MAX(options.inherited.timeline_thread, 1);
        thread->clock = options.inherited.timeline_clock;
        return thread;
    }
    parent->last_child = thread;
    thread->number = ++timeline.last_number;
    thread->is_idle = parent->is_idle;
    timeline_add_ordering(parent, ORDER_START, thread->number, 0);
    return thread;
}

static void empty(XArray *array)
{
    VG_(dropTailXA)(array, VG_(sizeXA)(array));
}

void timeline_clear(void)
{
    empty(timeline.calls);
    empty(timeline.orderings);
    empty(timeline.syscalls);
    timeline.lost_orderings = timeline.lost_syscalls = 0;
    for (Word i = 0; i < VG_(sizeXA)(timeline.threads); i++) {
        TimelineThread *thread = ELEMENT(TimelineThread *, timeline.threads, i);
        thread->idle_instructions = 0;
        thread->sending = 0;
    }
}

void timeline_enter_child(TimelineThread *survivor)
{
    timeline_clear();
    empty(timeline.threads);
    VG_(addToXA)(timeline.threads, &survivor);
    timeline.threshold = FIRST_THRESHOLD;
    timeline.last_number = survivor->number = 1;
    survivor->origin = survivor->clock;
    survivor->spins_in = NULL;
}

void timeline_hand_over(const TimelineThread *thread, Inheritance *inheritance)
{
    inheritance->timeline_thread = thread->number;
    inheritance->timeline_threads = timeline.last_number;
    inheritance->timeline_clock = (Long)(thread->clock - thread->origin);
}

// A fault takes back instructions that have been counted, but a clock never runs backwards.
void timeline_advance(ULong instructions)
{
    TimelineThread *thread = timeline.running;
    if (!thread || instructions <= timeline.instructions)
        return;
    *(thread->is_idle ? &thread->idle_instructions : &thread->clock) +=
        instructions - timeline.instructions;
    timeline.instructions = instructions;
}

// A quarter of the room becomes free, so that this is rare.
static void raise_threshold(void)
{
    Word count = VG_(sizeXA)(timeline.calls);
    TimedCall *calls = VG_(indexXA)(timeline.calls, 0);
    while (count > options.timeline_calls * 3 / 4) {
        timeline.threshold += timeline.threshold / 2;
        Word kept = 0;
        for (Word i = 0; i < count; i++)
            if (calls[i].length >= timeline.threshold)
                calls[kept++] = calls[i];
        count = kept;
    }
    VG_(dropTailXA)(timeline.calls, VG_(sizeXA)(timeline.calls) - count);
}

void timeline_add_call(const TimelineThread *thread, const Symbol *symbol, ULong start)
{
    start = MAX(start, thread->origin);
    if (start + timeline.threshold > thread->clock)
        return;
    TimedCall call = {start - thread->origin, thread->clock - start, symbol, thread->number};
    if (VG_(addToXA)(timeline.calls, &call) >= options.timeline_calls)
        raise_threshold();
}

Ordering *timeline_add_ordering(const TimelineThread *thread, OrderKind kind, ULong key, UInt value)
{
    if (kind > ORDER_REAP &&
        VG_(sizeXA)(timeline.orderings) >= options.timeline_calls * ORDERINGS_PER_CALL) {
        timeline.lost_orderings++;
        return NULL;
    }
    Ordering ordering = {thread->clock - thread->origin, key, 0, thread->number, value, kind};
    return VG_(indexXA)(timeline.orderings, VG_(addToXA)(timeline.orderings, &ordering));
}

void timeline_add_syscall(const TimelineThread *thread, const HChar *name)
{
    BlockingCall call = {thread->clock - thread->origin, name, thread->number};
    if (VG_(sizeXA)(timeline.syscalls) < options.timeline_calls / CALLS_PER_SYSCALL)
        VG_(addToXA)(timeline.syscalls, &call);
    else
        timeline.lost_syscalls++;
}
