// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/call_times.h"

#include "tool/runtime/running.h"

static ULong start_by_frame(const TimelineThread *thread, const Frame *frame)
{
    ULong elapsed = thread->is_idle ? 0 : running.clock[IR_INDEX] - frame->entered[IR_INDEX];
    return thread->clock - MIN(elapsed, thread->clock);
}

static ULong noted_start(const CallTimes *times, Word index)
{
    return index < times->cut_depth ? times->resumed : ELEMENT(ULong, times->starts, index);
}

void call_times_note(CallTimes *times, Word depth)
{
    if (!times->starts)
        times->starts = NEW_ARRAY(ULong);
    while (VG_(sizeXA)(times->starts) < depth)
        VG_(addToXA)(times->starts, &(ULong){0});
    Frame *frame = running.top;
    for (; depth > 0 && !(frame->flags & FRAME_TIMED); frame = frame_below(frame)) {
        ELEMENT(ULong, times->starts, --depth) = start_by_frame(times->thread, frame);
        frame->flags |= FRAME_TIMED;
    }
    times->cut_depth = MIN(times->cut_depth, depth);
}

static void record(const CallTimes *times, const Frame *frame, ULong start)
{
    const Symbol *symbol = frame_function(frame)->symbol;
    if (!symbol->options.is_skipped && !frame->arc->key.is_internal)
        timeline_add_call(times->thread, symbol, start);
}

void call_times_close(const CallTimes *times, Word depth)
{
    const Frame *top = running.top;
    record(times, top,
           top->flags & FRAME_TIMED ? noted_start(times, depth - 1)
                                    : start_by_frame(times->thread, top));
}

// A call is recorded after those that it makes. Short ones take no time here, since a program may
// switch between deep stacks all the time.
void call_times_cut(CallTimes *times, const Frame *frames, Word depth)
{
    Word long_calls = 0;
    while (long_calls < depth &&
           noted_start(times, long_calls) + timeline.threshold <= times->thread->clock)
        long_calls++;
    while (long_calls-- > 0)
        record(times, frame_offset(frames, long_calls, events.count),
               noted_start(times, long_calls));
    times->cut_depth = depth;
    times->resumed = times->thread->clock;
}

void call_times_resume(CallTimes *times, TimelineThread *thread)
{
    if (!times->thread)
        times->resumed = thread->clock;
    timeline.running = times->thread = thread;
}
