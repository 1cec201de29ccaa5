// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/meetings.h"

#include "base/numbers.h"

#include <stdlib.h>

// How many of its own signals a thread looks past, for those of others.
enum { MOST_OWN_TOKENS = 64 };

typedef struct {
    uint64_t process, address;
} ObjectKey;

// A barrier, a semaphore, a condition, a futex or a region.
typedef struct {
    ObjectKey key;
    ARRAY_OF(Moment) tokens; // Posts, and signals that found nobody waiting.
    size_t first_token;      // Those before it have been used.
    Numbers waiters;         // Threads, of which some may have gone on since.
    size_t first_waiter;
    Moment last_wake, last_broadcast, opened, done;
    uint32_t round; // Of a barrier that nobody has left yet, or 0.
    bool has_waiters_ever;
} Object;

typedef struct {
    uint32_t object, thread;
} RoleKey;

// What a thread does with a condition at any time in the run.
typedef struct {
    RoleKey key;
    bool waits; // Or else it only signals.
} Role;

typedef struct {
    uint32_t waits_for;  // An object's number plus 1, or 0.
    size_t waiter_index; // In that object's list.
    Moment waker;
    uint32_t round;
} Waiter;

struct Meetings {
    const Timeline *timeline;
    const Stretches *stretches;
    Waiter *threads;
    Map objects, roles;
    ARRAY_OF(Moment) rounds; // The latest arrival of each. The first is a stand-in.
};

static Object *object_of(Meetings *meetings, const Ordering *ordering)
{
    uint32_t process = timeline_thread(meetings->timeline, ordering->thread)->key.process;
    return map_get(&meetings->objects, &(ObjectKey){process, ordering->key});
}

// The longest waiting threads are woken first.
static void wake(Meetings *meetings, Object *object, uint64_t count, Moment now)
{
    uint32_t number = map_number_of(&meetings->objects, object) + 1;
    uint64_t woken = 0;
    while (object->first_waiter < object->waiters.count && (count == WAKES_ALL || woken < count)) {
        size_t index = object->first_waiter++;
        Waiter *waiter = &meetings->threads[object->waiters.items[index]];
        if (waiter->waits_for == number && waiter->waiter_index == index) {
            waiter->waker = now;
            woken++;
        }
    }
    if (woken == 0)
        APPEND(object->tokens) = now;
    object->last_wake = now;
    if (count == WAKES_ALL)
        object->last_broadcast = now;
}

static bool is_own_token(const Meetings *meetings, const Object *object, size_t index,
                         uint32_t thread)
{
    return meetings->stretches->all.items[object->tokens.items[index].stretch].thread == thread;
}

// A thread that waits has found nothing left of the others' signals.
static void begin_wait(Meetings *meetings, Object *object, uint32_t thread)
{
    Waiter *state = &meetings->threads[thread];
    state->waits_for = map_number_of(&meetings->objects, object) + 1;
    state->waiter_index = object->waiters.count;
    state->waker = (Moment){0};
    numbers_add(&object->waiters, thread);
    size_t kept = 0;
    while (kept < smaller(object->tokens.count - object->first_token, MOST_OWN_TOKENS) &&
           is_own_token(meetings, object, object->tokens.count - 1 - kept, thread))
        kept++;
    object->first_token = object->tokens.count - kept;
}

// The system may have chosen another waiter than wake() did.
static Moment waker_of(const Object *object, const Waiter *state)
{
    return state->waker.stretch ? state->waker : object->last_wake;
}

// To take the mutex says nothing about a thread that never waits for the condition, unless no
// thread does: then those that do not signal it are taken for its waiters.
static Moment signal_seen_by(Meetings *meetings, Object *object, uint32_t thread)
{
    const Role *role =
        map_find(&meetings->roles, &(RoleKey){map_number_of(&meetings->objects, object), thread});
    if (role ? !role->waits : object->has_waiters_ever)
        return (Moment){0};
    size_t end = smaller(object->tokens.count, object->first_token + MOST_OWN_TOKENS);
    for (size_t i = object->first_token; i < end; i++) {
        if (!is_own_token(meetings, object, i, thread)) {
            object->first_token = i + 1;
            return object->tokens.items[i];
        }
    }
    return object->last_broadcast;
}

// Posts are taken in their order, after what the semaphore began with.
static Moment post_taken(Object *object, uint64_t left)
{
    return object->tokens.count - object->first_token > left
               ? object->tokens.items[object->first_token++]
               : (Moment){0};
}

// The first thread to leave a barrier shows that its round is complete.
static void arrive(Meetings *meetings, Object *object, Waiter *state, Moment now)
{
    if (!object->round) {
        object->round = (uint32_t)meetings->rounds.count;
        APPEND(meetings->rounds) = now;
    }
    state->round = object->round;
    Moment *latest = &meetings->rounds.items[state->round];
    *latest = moment_later(meetings->stretches, *latest, now);
}

Moment meetings_order(Meetings *meetings, const Ordering *ordering, Moment now)
{
    Object *object = object_of(meetings, ordering);
    Waiter *state = &meetings->threads[ordering->thread];
    switch (ordering->kind) {
    case ORDER_ARRIVE:
        arrive(meetings, object, state, now);
        break;
    case ORDER_LEAVE:
        object->round = object->round == state->round ? 0 : object->round;
        return meetings->rounds.items[state->round];
    case ORDER_POST:
        APPEND(object->tokens) = now;
        break;
    case ORDER_TAKE:
        return post_taken(object, ordering->value);
    case ORDER_WAIT:
        begin_wait(meetings, object, ordering->thread);
        break;
    case ORDER_WOKEN:
    case ORDER_GIVE_UP:
        state->waits_for = 0;
        return ordering->kind == ORDER_WOKEN ? waker_of(object, state) : (Moment){0};
    case ORDER_WAKE:
        wake(meetings, object, ordering->value, now);
        break;
    case ORDER_CHECK:
        return ordering->value ? (Moment){0} : signal_seen_by(meetings, object, ordering->thread);
    case ORDER_OPEN:
        object->opened = now;
        break;
    case ORDER_ENTER:
        return object->opened;
    case ORDER_DONE:
        object->done = moment_later(meetings->stretches, object->done, now);
        break;
    default:
        return object->done;
    }
    return (Moment){0};
}

Meetings *meetings_new(const Timeline *timeline, const Stretches *stretches)
{
    Meetings *meetings = allocate(1, sizeof *meetings);
    *meetings = (Meetings){timeline, stretches, allocate(timeline->threads.count, sizeof(Waiter)),
                           .objects = map_new(sizeof(ObjectKey), sizeof(Object)),
                           .roles = map_new(sizeof(RoleKey), sizeof(Role))};
    APPEND(meetings->rounds) = (Moment){0};
    for (size_t i = 0; i < timeline->orderings.count; i++) {
        const Ordering *ordering = &timeline->orderings.items[i];
        if (ordering->kind != ORDER_WAIT && ordering->kind != ORDER_WAKE)
            continue;
        Object *object = object_of(meetings, ordering);
        RoleKey key = {map_number_of(&meetings->objects, object), ordering->thread};
        Role *role = map_get(&meetings->roles, &key);
        role->waits |= ordering->kind == ORDER_WAIT;
        object->has_waiters_ever |= role->waits;
    }
    return meetings;
}

void meetings_free(Meetings *meetings)
{
    for (size_t i = 0; i < meetings->objects.count; i++) {
        Object *object = map_at(&meetings->objects, i);
        free(object->tokens.items);
        free(object->waiters.items);
    }
    map_clear(&meetings->objects);
    map_clear(&meetings->roles);
    free(meetings->threads);
    free(meetings->rounds.items);
    free(meetings);
}
