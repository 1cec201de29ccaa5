// SPDX-License-Identifier: GPL-2.0-or-later
// A timeline on one axis: its critical path, and where each thread and each call lies.
#ifndef ARCGRIND_MODEL_LAYOUT_H
#define ARCGRIND_MODEL_LAYOUT_H

#include "model/stretches.h"

typedef struct {
    uint64_t start, end; // On the axis.
    uint64_t critical;   // Instructions.
} Lane;

typedef struct {
    uint64_t start, end; // On the axis, so with the waits in it.
    uint64_t length, critical;
    uint32_t thread, function;
} PlacedCall;

// A function's instructions on the critical path. Calls below the threshold count for their caller.
typedef struct {
    uint64_t self, inclusive;
} CriticalCost;

typedef struct {
    const Timeline *timeline;
    Stretches stretches;
    uint64_t work, critical_path;
    Lane *lanes;            // By thread.
    uint32_t *lane_order;   // The threads by process, and processes by their start.
    uint32_t *process_rank; // From 1 on, in that order. Unlike a pid it is the same in each run.
    // By thread, and each before those that it makes. They nest properly.
    ARRAY_OF(PlacedCall) calls;
    CriticalCost *functions;
    uint64_t shortest_shown_wait; // This bounds the waits that a picture has to show.
} Layout;

// The timeline must outlive it. `is_hidden` is by function, and may be NULL.
Layout layout_build(const Timeline *timeline, const bool *is_hidden);
void layout_free(Layout *layout);

// Where on the axis the thread is when its clock reaches this time, before any wait there.
uint64_t layout_place(const Layout *layout, uint32_t thread, uint64_t own_time);

// Whether a picture shows the wait before the stretch, and its cause.
bool layout_shows(const Layout *layout, const Stretch *stretch);

// Such as "thread 2 (worker)" and "process 3 (cc1 -quiet a.c)". Free the strings.
char *layout_thread_title(const Layout *layout, uint32_t thread);
char *layout_process_title(const Layout *layout, uint32_t process, bool has_arguments);
// Whichever of the two it takes to tell the thread from all others.
char *layout_full_title(const Layout *layout, uint32_t thread, bool has_arguments);

#endif
