// SPDX-License-Identifier: GPL-2.0-or-later
// What --timeline has recorded of a run, as docs/format.md defines it. All times are on the clock
// of their own thread; layout.h puts the threads side by side.
#ifndef ARCGRIND_MODEL_TIMELINE_H
#define ARCGRIND_MODEL_TIMELINE_H

#include "base/memory.h"
#include "common/order_kinds.h"
#include "model/symbol.h"

#define TIMELINE_COMMENT "# timeline="
#define TIMED_CALL_COMMENT "# tl-call="
#define NO_INDEX UINT32_MAX

// A growing array, of which a zeroed one is empty. APPEND gives the place for one more item.
#define ARRAY_OF(Item)                                                                             \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count, capacity;                                                                    \
    }
#define APPEND(array)                                                                              \
    (*((array).items = timeline_make_room((array).items, (array).count, &(array).capacity,         \
                                          sizeof *(array).items),                                  \
       &(array).items[(array).count++]))

static inline void *timeline_make_room(void *items, size_t count, size_t *capacity, size_t size)
{
    return count < *capacity ? items : reallocate(items, *capacity = 2 * count + 4, size);
}

typedef struct {
    Name run;
    uint64_t number;
} ProcessKey;

typedef struct {
    ProcessKey key;
    uint64_t pid;
    Name command;      // The last that it ran, or NULL.
    uint64_t sequence; // Of the part that named that.
} TimedProcess;

typedef struct {
    uint32_t process, number;
} ThreadKey;

typedef struct {
    ThreadKey key;
    uint64_t work;
    uint64_t idle; // What it ran while OpenMP made it wait, which is no work.
    Name name;
    uint32_t spins_in; // A function, or NO_INDEX.
} TimedThread;

typedef struct {
    uint64_t start, length;
    uint32_t thread, function;
} TimedCall;

typedef struct {
    uint64_t time, key, value;
    uint64_t stamp; // For a pipe: a clock that all processes share.
    uint32_t thread;
    OrderKind kind;
} Ordering;

// The orderings that one image of a process has written, in the order in which they happened.
typedef struct {
    uint32_t process;
    uint64_t sequence;
    size_t first, end;
} Image;

typedef struct {
    uint64_t time;
    Name name;
    uint32_t thread;
} BlockingCall;

typedef struct {
    uint64_t held, acquisitions;
    Name name;
    uint32_t process;
} TimedLock;

typedef struct {
    Map processes, threads, functions;
    ARRAY_OF(Image) images;
    ARRAY_OF(Ordering) orderings;
    ARRAY_OF(TimedCall) calls; // Each comes after those that it makes.
    ARRAY_OF(BlockingCall) syscalls;
    ARRAY_OF(TimedLock) locks;
    uint64_t threshold;  // No call is shorter.
    uint64_t most_calls; // In the whole run.
    uint64_t lost_orderings, lost_syscalls;
} Timeline;

Timeline timeline_new(void);
void timeline_free(Timeline *timeline);

// The threshold rises as it does in the tool, so that a run of many processes has the same bound.
void timeline_add_call(Timeline *timeline, TimedCall call);

static inline TimedProcess *timeline_process(const Timeline *timeline, size_t number)
{
    return map_at(&timeline->processes, number);
}

static inline TimedThread *timeline_thread(const Timeline *timeline, size_t number)
{
    return map_at(&timeline->threads, number);
}

static inline const Symbol *timeline_function(const Timeline *timeline, size_t number)
{
    return map_at(&timeline->functions, number);
}

#endif
