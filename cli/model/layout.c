// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/layout.h"

#include "base/numbers.h"
#include "base/text.h"
#include "model/placing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN_WAITS = 50000 };

static Stretch *stretch_of(const Layout *layout, uint32_t thread, size_t index)
{
    return &layout->stretches.all.items[layout->stretches.of_thread[thread].items[index]];
}

// The index of the thread's last stretch that starts before this time, or else of its first.
static size_t find_stretch(const Layout *layout, uint32_t thread, uint64_t own_time)
{
    size_t low = 0;
    size_t high = layout->stretches.of_thread[thread].count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(stretch_of(layout, thread, middle)->own_start < own_time ? &low : &high) = middle;
    }
    return low;
}

uint64_t layout_place(const Layout *layout, uint32_t thread, uint64_t own_time)
{
    return stretch_place(stretch_of(layout, thread, find_stretch(layout, thread, own_time)),
                         own_time);
}

// The path is followed back from the latest end, through whatever ended each wait.
static void find_critical_path(Layout *layout)
{
    Moment moment = {0};
    for (uint32_t i = 0; i < layout->timeline->threads.count; i++) {
        const Numbers *own = &layout->stretches.of_thread[i];
        Moment end = {own->items[own->count - 1], timeline_thread(layout->timeline, i)->work};
        Lane *lane = &layout->lanes[i];
        *lane = (Lane){stretch_of(layout, i, 0)->start, moment_place(&layout->stretches, end), 0};
        layout->work += end.time;
        if (lane->end > layout->critical_path) {
            layout->critical_path = lane->end;
            moment = end;
        }
    }
    while (moment.stretch) {
        Stretch *stretch = &layout->stretches.all.items[moment.stretch];
        stretch->critical_end = moment.time;
        layout->lanes[stretch->thread].critical += moment.time - stretch->own_start;
        moment = stretch->cause;
    }
}

typedef struct {
    const Timeline *timeline;
    const uint64_t *process_starts;
} LaneSorting;

static int compare_lanes(const void *a, const void *b, void *data)
{
    const LaneSorting *sorting = data;
    ThreadKey first = timeline_thread(sorting->timeline, *(const uint32_t *)a)->key;
    ThreadKey second = timeline_thread(sorting->timeline, *(const uint32_t *)b)->key;
    int order = compare_counts(sorting->process_starts[first.process],
                               sorting->process_starts[second.process]);
    order = order ? order : compare_counts(first.process, second.process);
    return order ? order : compare_counts(first.number, second.number);
}

static void order_lanes(Layout *layout)
{
    const Timeline *timeline = layout->timeline;
    uint64_t *starts = allocate(timeline->processes.count, sizeof *starts);
    for (uint32_t i = 0; i < timeline->threads.count; i++) {
        layout->lane_order[i] = i;
        ThreadKey key = timeline_thread(timeline, i)->key;
        if (key.number == 1)
            starts[key.process] = layout->lanes[i].start;
    }
    qsort_r(layout->lane_order, timeline->threads.count, sizeof(uint32_t), compare_lanes,
            &(LaneSorting){timeline, starts});
    uint32_t last_rank = 0;
    for (size_t i = 0; i < timeline->threads.count; i++) {
        uint32_t process = timeline_thread(timeline, layout->lane_order[i])->key.process;
        if (!layout->process_rank[process])
            layout->process_rank[process] = ++last_rank;
    }
    free(starts);
}

// Of two calls with the same extent, the caller was recorded later.
static int compare_calls(const void *a, const void *b)
{
    const TimedCall *first = *(const TimedCall *const *)a;
    const TimedCall *second = *(const TimedCall *const *)b;
    int order = compare_counts(first->thread, second->thread);
    order = order ? order : compare_counts(first->start, second->start);
    order = order ? order : compare_counts(second->length, first->length);
    return order ? order : (second > first) - (second < first);
}

typedef struct {
    uint64_t own_end;
    uint32_t function;
} OpenCall;

typedef struct {
    Layout *layout;
    uint64_t *critical_before; // By stretch: what its thread has on the path before it.
    ARRAY_OF(OpenCall) open;
    size_t *open_counts; // By function.
} Nesting;

static uint64_t critical_until(const Nesting *nesting, uint32_t thread, uint64_t own_time)
{
    const Layout *layout = nesting->layout;
    const Stretch *stretch = stretch_of(layout, thread, find_stretch(layout, thread, own_time));
    return nesting->critical_before[stretch - layout->stretches.all.items] +
           (smaller(own_time, stretch->critical_end) - stretch->own_start);
}

static void close_calls(Nesting *nesting, uint64_t own_time)
{
    for (; nesting->open.count > 0; nesting->open.count--) {
        const OpenCall *call = &nesting->open.items[nesting->open.count - 1];
        if (call->own_end > own_time)
            return;
        nesting->open_counts[call->function]--;
    }
}

// A call that outlasts its caller is cut, as after a switch of stacks in a signal handler.
static void place_call(Nesting *nesting, const TimedCall *call)
{
    Layout *layout = nesting->layout;
    close_calls(nesting, call->start);
    const OpenCall *caller =
        nesting->open.count ? &nesting->open.items[nesting->open.count - 1] : NULL;
    uint64_t end = smaller(call->start + call->length, caller ? caller->own_end : UINT64_MAX);
    uint64_t critical = critical_until(nesting, call->thread, end) -
                        critical_until(nesting, call->thread, call->start);
    if (caller)
        layout->functions[caller->function].self -= critical;
    layout->functions[call->function].self += critical;
    if (nesting->open_counts[call->function]++ == 0)
        layout->functions[call->function].inclusive += critical;
    APPEND(nesting->open) = (OpenCall){end, call->function};
    APPEND(layout->calls) = (PlacedCall){layout_place(layout, call->thread, call->start + 1) - 1,
                                         layout_place(layout, call->thread, end),
                                         end - call->start,
                                         critical,
                                         call->thread,
                                         call->function};
}

static void place_calls(Layout *layout, const bool *is_hidden)
{
    const Timeline *timeline = layout->timeline;
    Nesting nesting = {layout, allocate(layout->stretches.all.count, sizeof(uint64_t)),
                       .open_counts = allocate(timeline->functions.count, sizeof(size_t))};
    for (uint32_t thread = 0; thread < timeline->threads.count; thread++) {
        const Numbers *own = &layout->stretches.of_thread[thread];
        for (size_t i = 1; i < own->count; i++) {
            const Stretch *before = stretch_of(layout, thread, i - 1);
            nesting.critical_before[own->items[i]] = nesting.critical_before[own->items[i - 1]] +
                                                     (before->critical_end - before->own_start);
        }
    }
    const TimedCall **sorted = allocate(timeline->calls.count, sizeof(const TimedCall *));
    size_t count = 0;
    for (size_t i = 0; i < timeline->calls.count; i++) {
        const TimedCall *call = &timeline->calls.items[i];
        if (call->length >= larger(timeline->threshold, 1) &&
            !(is_hidden && is_hidden[call->function]))
            sorted[count++] = call;
    }
    qsort((void *)sorted, count, sizeof(const TimedCall *), compare_calls);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && sorted[i]->thread != sorted[i - 1]->thread)
            close_calls(&nesting, UINT64_MAX);
        place_call(&nesting, sorted[i]);
    }
    free((void *)sorted);
    free(nesting.critical_before);
    free(nesting.open.items);
    free(nesting.open_counts);
}

static void choose_shown_waits(Layout *layout)
{
    for (layout->shortest_shown_wait = 1;; layout->shortest_shown_wait *= 2) {
        size_t count = 0;
        for (size_t i = 0; i < layout->stretches.all.count; i++)
            count += layout->stretches.all.items[i].wait >= layout->shortest_shown_wait;
        if (count <= MOST_SHOWN_WAITS || layout->shortest_shown_wait > UINT64_MAX / 2)
            return;
    }
}

bool layout_shows(const Layout *layout, const Stretch *stretch)
{
    return stretch->wait == 0 || stretch->wait >= layout->shortest_shown_wait;
}

Layout layout_build(const Timeline *timeline, const bool *is_hidden)
{
    Layout layout = {
        .timeline = timeline,
        .stretches = placing_run(timeline),
        .lanes = allocate(timeline->threads.count, sizeof(Lane)),
        .lane_order = allocate(timeline->threads.count, sizeof(uint32_t)),
        .process_rank = allocate(timeline->processes.count, sizeof(uint32_t)),
        .functions = allocate(timeline->functions.count, sizeof(CriticalCost)),
    };
    find_critical_path(&layout);
    order_lanes(&layout);
    place_calls(&layout, is_hidden);
    choose_shown_waits(&layout);
    return layout;
}

void layout_free(Layout *layout)
{
    stretches_free(&layout->stretches);
    free(layout->lanes);
    free(layout->lane_order);
    free(layout->process_rank);
    free(layout->calls.items);
    free(layout->functions);
}

char *layout_thread_title(const Layout *layout, uint32_t thread)
{
    const TimedThread *timed = timeline_thread(layout->timeline, thread);
    return *timed->name ? string_format("thread %u (%s)", timed->key.number, timed->name)
                        : string_format("thread %u", timed->key.number);
}

char *layout_process_title(const Layout *layout, uint32_t process, bool has_arguments)
{
    Name command = timeline_process(layout->timeline, process)->command;
    command = command ? command : UNKNOWN_NAME;
    size_t length = strcspn(command, " \t");
    char *program = string_copy(command, length);
    char *title = string_format("process %u (%s%s)", layout->process_rank[process],
                                path_tail(program, 1), has_arguments ? command + length : "");
    free(program);
    return title;
}

char *layout_full_title(const Layout *layout, uint32_t thread, bool has_arguments)
{
    char *own = layout_thread_title(layout, thread);
    if (layout->timeline->processes.count == 1)
        return own;
    ThreadKey key = timeline_thread(layout->timeline, thread)->key;
    char *process = layout_process_title(layout, key.process, has_arguments);
    char *title =
        key.number == 1 ? string_format("%s", process) : string_format("%s of %s", own, process);
    free(own);
    free(process);
    return title;
}
