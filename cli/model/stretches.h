// SPDX-License-Identifier: GPL-2.0-or-later
// The threads of a timeline on one axis. A thread runs without a break until an ordering makes it
// wait for a moment of another thread that is later on the axis.
#ifndef ARCGRIND_MODEL_STRETCHES_H
#define ARCGRIND_MODEL_STRETCHES_H

#include "base/array.h"
#include "model/timeline.h"

// A time on a thread's own clock, within one of its stretches. A zeroed one is no moment.
typedef struct {
    uint32_t stretch;
    uint64_t time;
} Moment;

// What a thread runs between two waits.
typedef struct {
    uint32_t thread;
    OrderKind reason; // Why it did not start earlier.
    Moment cause;     // Always in an earlier stretch.
    uint64_t start;   // On the axis.
    uint64_t own_start, own_end;
    uint64_t wait;         // Since the thread's last stretch.
    uint64_t critical_end; // It is on the critical path from its start up to this own time.
} Stretch;

typedef struct {
    ARRAY_OF(Stretch) all; // The first is a stand-in, which belongs to no thread.
    Numbers *of_thread;    // In order. Each thread has at least one.
    size_t thread_count;
} Stretches;

void stretches_free(Stretches *stretches);

static inline uint64_t stretch_place(const Stretch *stretch, uint64_t own_time)
{
    return stretch->start + (own_time - stretch->own_start);
}

static inline uint64_t moment_place(const Stretches *stretches, Moment moment)
{
    return stretch_place(&stretches->all.items[moment.stretch], moment.time);
}

static inline Moment moment_later(const Stretches *stretches, Moment a, Moment b)
{
    return !a.stretch || moment_place(stretches, b) > moment_place(stretches, a) ? b : a;
}

// In a few words, such as "join".
const char *stretch_reason(OrderKind reason);

#endif
