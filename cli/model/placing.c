// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/placing.h"

#include "base/numbers.h"
#include "model/meetings.h"
#include "model/pipes.h"

#include <stdlib.h>

typedef struct {
    Numbers images, threads;
    size_t next_image, next_ordering;
    uint32_t fork; // The ordering of its parent's, or NO_INDEX.
    Moment end;
    bool has_begun, has_ended, is_open;
} ProcessState;

typedef struct {
    uint64_t parent, pid;
} ChildKey;

typedef struct {
    ChildKey key;
    uint32_t process;
} Child;

// A process is to be placed up to an ordering, or to its end for NO_INDEX.
typedef struct {
    uint32_t process, ordering;
} Goal;

typedef struct {
    const Timeline *timeline;
    Stretches stretches;
    Meetings *meetings;
    uint64_t *times;  // By thread: that of its last ordering.
    Moment *moments;  // By ordering, once it has been placed.
    uint32_t *writes; // By ordering: see pipes.h.
    ProcessState *processes;
    Map children;
    ARRAY_OF(Goal) goals; // Each is needed by the one before.
} Placing;

static uint32_t process_of(const Placing *placing, uint32_t ordering)
{
    const Timeline *timeline = placing->timeline;
    return timeline_thread(timeline, timeline->orderings.items[ordering].thread)->key.process;
}

static void add_stretch(Placing *placing, Stretch stretch)
{
    stretch.own_end = timeline_thread(placing->timeline, stretch.thread)->work;
    stretch.critical_end = stretch.own_start;
    numbers_add(&placing->stretches.of_thread[stretch.thread],
                (uint32_t)placing->stretches.all.count);
    APPEND(placing->stretches.all) = stretch;
}

static void begin_thread(Placing *placing, uint32_t thread, Moment cause, OrderKind reason)
{
    if (thread != NO_INDEX && placing->stretches.of_thread[thread].count == 0)
        add_stretch(placing, (Stretch){thread, reason, cause,
                                       .start = moment_place(&placing->stretches, cause)});
}

// A thread that nothing has started begins with the run.
static Moment moment_of(Placing *placing, uint32_t thread, uint64_t time)
{
    begin_thread(placing, thread, (Moment){0}, ORDER_START);
    const Numbers *own = &placing->stretches.of_thread[thread];
    return (Moment){own->items[own->count - 1], time};
}

static Moment end_of(Placing *placing, uint32_t thread)
{
    return moment_of(placing, thread, timeline_thread(placing->timeline, thread)->work);
}

static void wait_for(Placing *placing, Moment now, Moment cause, OrderKind reason)
{
    uint64_t ready = moment_place(&placing->stretches, now);
    uint64_t start = moment_place(&placing->stretches, cause);
    if (start <= ready)
        return;
    Stretch *last = &placing->stretches.all.items[now.stretch];
    last->own_end = now.time;
    add_stretch(placing, (Stretch){last->thread, reason, cause, start, .own_start = now.time,
                                   .wait = start - ready});
}

static uint32_t find_thread(const Placing *placing, uint32_t process, uint64_t number)
{
    const Map *threads = &placing->timeline->threads;
    const TimedThread *thread = map_find(threads, &(ThreadKey){process, (uint32_t)number});
    return thread ? map_number_of(threads, thread) : NO_INDEX;
}

static uint32_t find_child(const Placing *placing, uint32_t parent, uint64_t number)
{
    const Map *processes = &placing->timeline->processes;
    Name run = timeline_process(placing->timeline, parent)->key.run;
    const TimedProcess *child = map_find(processes, &(ProcessKey){run, number});
    return child ? map_number_of(processes, child) : NO_INDEX;
}

// Returns NO_INDEX unless the ordering is the wait for a child that has been recorded.
static uint32_t find_reaped(const Placing *placing, uint32_t parent, const Ordering *ordering)
{
    const Child *child = ordering->kind == ORDER_REAP
                             ? map_find(&placing->children, &(ChildKey){parent, ordering->key})
                             : NULL;
    return child ? child->process : NO_INDEX;
}

// Returns what the thread has to wait for, if anything.
static Moment order(Placing *placing, uint32_t index, Moment now)
{
    const Ordering *ordering = &placing->timeline->orderings.items[index];
    uint32_t process = process_of(placing, index);
    uint32_t other = NO_INDEX;
    switch (ordering->kind) {
    case ORDER_START:
        begin_thread(placing, find_thread(placing, process, ordering->key), now, ORDER_START);
        return (Moment){0};
    case ORDER_JOIN:
        other = find_thread(placing, process, ordering->key);
        return other == NO_INDEX ? (Moment){0} : end_of(placing, other);
    case ORDER_FORK:
        if ((other = find_child(placing, process, ordering->key)) != NO_INDEX) {
            ChildKey key = {process, timeline_process(placing->timeline, other)->pid};
            ((Child *)map_get(&placing->children, &key))->process = other;
        }
        return (Moment){0};
    case ORDER_REAP:
        other = find_reaped(placing, process, ordering);
        return other == NO_INDEX ? (Moment){0} : placing->processes[other].end;
    case ORDER_SEND:
    case ORDER_RECEIVE:
        other = placing->writes[index];
        return other == NO_INDEX ? (Moment){0} : placing->moments[other];
    default:
        return meetings_order(placing->meetings, ordering, now);
    }
}

static void place_ordering(Placing *placing, uint32_t index)
{
    const Ordering *ordering = &placing->timeline->orderings.items[index];
    uint64_t *time = &placing->times[ordering->thread];
    *time = larger(*time, ordering->time);
    Moment now = placing->moments[index] = moment_of(placing, ordering->thread, *time);
    wait_for(placing, now, order(placing, index, now), ordering->kind);
}

// Returns NO_INDEX after the last.
static uint32_t next_ordering(const Timeline *timeline, ProcessState *process)
{
    for (; process->next_image < process->images.count; process->next_image++) {
        const Image *image = &timeline->images.items[process->images.items[process->next_image]];
        if (image->first + process->next_ordering < image->end)
            return (uint32_t)(image->first + process->next_ordering);
        process->next_ordering = 0;
    }
    return NO_INDEX;
}

static bool is_reached(const Placing *placing, Goal goal)
{
    return goal.ordering == NO_INDEX ? placing->processes[goal.process].has_ended
                                     : placing->moments[goal.ordering].stretch != 0;
}

// Returns whether the goal has been added. Only in a damaged file do processes need each other.
static bool need(Placing *placing, Goal goal)
{
    if (goal.process == NO_INDEX || is_reached(placing, goal) ||
        placing->processes[goal.process].is_open)
        return false;
    placing->processes[goal.process].is_open = true;
    APPEND(placing->goals) = goal;
    return true;
}

static bool need_ordering(Placing *placing, uint32_t index)
{
    return index != NO_INDEX && need(placing, (Goal){process_of(placing, index), index});
}

// Takes the process one step further, or adds the goal that has to be reached first.
static void advance(Placing *placing, uint32_t number)
{
    ProcessState *process = &placing->processes[number];
    uint32_t next = next_ordering(placing->timeline, process);
    if (!process->has_begun) {
        process->has_begun = !need_ordering(placing, process->fork);
        if (process->has_begun)
            begin_thread(placing, find_thread(placing, number, 1),
                         process->fork == NO_INDEX ? (Moment){0} : placing->moments[process->fork],
                         ORDER_FORK);
    } else if (next == NO_INDEX) {
        for (size_t i = 0; i < process->threads.count; i++) {
            Moment end = end_of(placing, process->threads.items[i]);
            process->end = moment_later(&placing->stretches, process->end, end);
        }
        process->has_ended = true;
    } else {
        uint32_t child = find_reaped(placing, number, &placing->timeline->orderings.items[next]);
        if (need(placing, (Goal){child, NO_INDEX}) || need_ordering(placing, placing->writes[next]))
            return;
        place_ordering(placing, next);
        process->next_ordering++;
    }
}

static void place_process(Placing *placing, uint32_t process)
{
    need(placing, (Goal){process, NO_INDEX});
    while (placing->goals.count > 0) {
        Goal goal = placing->goals.items[placing->goals.count - 1];
        if (!is_reached(placing, goal) && !placing->processes[goal.process].has_ended) {
            advance(placing, goal.process);
        } else {
            placing->processes[goal.process].is_open = false;
            placing->goals.count--;
        }
    }
}

static int compare_images(const void *a, const void *b, void *timeline)
{
    const Image *images = ((const Timeline *)timeline)->images.items;
    return compare_counts(images[*(const uint32_t *)a].sequence,
                          images[*(const uint32_t *)b].sequence);
}

static void survey(Placing *placing)
{
    const Timeline *timeline = placing->timeline;
    for (uint32_t i = 0; i < timeline->images.count; i++)
        numbers_add(&placing->processes[timeline->images.items[i].process].images, i);
    for (size_t i = 0; i < timeline->processes.count; i++) {
        placing->processes[i].fork = NO_INDEX;
        Numbers *images = &placing->processes[i].images;
        qsort_r(images->items, images->count, sizeof(uint32_t), compare_images, (void *)timeline);
    }
    for (uint32_t i = 0; i < timeline->threads.count; i++)
        numbers_add(&placing->processes[timeline_thread(timeline, i)->key.process].threads, i);
    for (uint32_t i = 0; i < timeline->orderings.count; i++) {
        const Ordering *ordering = &timeline->orderings.items[i];
        uint32_t child = ordering->kind == ORDER_FORK
                             ? find_child(placing, process_of(placing, i), ordering->key)
                             : NO_INDEX;
        if (child != NO_INDEX)
            placing->processes[child].fork = i;
    }
}

static void free_placing(Placing *placing)
{
    for (size_t i = 0; i < placing->timeline->processes.count; i++) {
        free(placing->processes[i].images.items);
        free(placing->processes[i].threads.items);
    }
    meetings_free(placing->meetings);
    map_clear(&placing->children);
    free(placing->times);
    free(placing->moments);
    free(placing->writes);
    free(placing->processes);
    free(placing->goals.items);
}

Stretches placing_run(const Timeline *timeline)
{
    size_t thread_count = timeline->threads.count;
    Placing placing = {
        .timeline = timeline,
        .stretches = {.of_thread = allocate(thread_count, sizeof(Numbers)),
                      .thread_count = thread_count},
        .times = allocate(thread_count, sizeof(uint64_t)),
        .moments = allocate(timeline->orderings.count, sizeof(Moment)),
        .writes = pipes_find_writes(timeline),
        .processes = allocate(timeline->processes.count, sizeof(ProcessState)),
        .children = map_new(sizeof(ChildKey), sizeof(Child)),
    };
    placing.meetings = meetings_new(timeline, &placing.stretches);
    APPEND(placing.stretches.all) = (Stretch){.thread = NO_INDEX};
    survey(&placing);
    for (uint32_t i = 0; i < timeline->processes.count; i++)
        place_process(&placing, i);
    free_placing(&placing);
    return placing.stretches;
}
