// SPDX-License-Identifier: GPL-2.0-or-later
// The event types of a profile. Cost arrays have one entry for each recorded event. A derived
// event, from a header line such as "event: Sum = Ir + 10 Dr", is worked out when asked for.
#ifndef ARCGRIND_MODEL_EVENTS_H
#define ARCGRIND_MODEL_EVENTS_H

#include "base/list.h"
#include "base/names.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_EVENTS = 128 };

#define PEAK_EVENT "PeakBytes"

// What an "event:" line says about one event, recorded or derived.
typedef struct {
    Name name;
    Name formula;     // Or NULL.
    Name description; // Or NULL.
} EventNote;

typedef struct {
    size_t count;
    Name names[MAX_EVENTS];
    size_t note_count;
    EventNote notes[MAX_EVENTS];
} Events;

// One event to look at, as a weighted sum of the recorded ones.
typedef struct {
    Name name;
    size_t count;
    uint64_t weights[MAX_EVENTS];
    uint64_t deductions[MAX_EVENTS]; // The weights of what is subtracted.
} Metric;

// Several, side by side. Free `items`.
typedef struct {
    Metric *items;
    size_t count;
} Metrics;

// A peak is that of the largest call, so it is never divided by the calls.
static inline bool metric_is_peak(const Metric *metric)
{
    return metric->name == name_of(PEAK_EVENT);
}

// The place of a recorded event in cost arrays, or -1.
int events_index(const Events *events, Name name);

// The events of --cacheuse are known only once a line has been evicted, when the call that loaded
// it is long over. So the tool's calls lack them, but its stacks do not.
bool events_is_missing_from_calls(Name name);

// A few words on what the event counts, or its formula, or NULL.
const char *events_describe(const Events *events, Name name);

// Keeps the first note on each event. Returns false if there is no room.
bool events_add_note(Events *events, EventNote note);

// The recorded names with spaces between them, as a string to free.
char *events_join(const Events *events);

// The first event of the old file that the new one has too. Ends the command if there is none.
Name events_first_shared(const Events *old, const char *old_path, const Events *new,
                         const char *new_path);

// Takes an event's name, one that KCachegrind derives, or a formula such as "Ir + 10*D1mr - Dw".
// Returns whether the profile has what that needs.
bool events_find_metric(const Events *events, const char *name, Metric *metric);

// Ends the command, for a name that was not found. `profile` is what the message calls that.
_Noreturn void events_refuse(const Events *events, const char *name, const char *profile);

// Like events_find_metric(), but a NULL name means the first event, and a missing one ends the
// command.
Metric events_choose(const Events *events, const char *name);

// The items of a list with commas, of which there is at least one. An event may have a comma too.
List events_split(const Events *events, const char *names);

// Like events_choose(), for such a list.
Metrics events_choose_several(const Events *events, const char *names);

// A difference below zero counts as 0.
uint64_t metric_value(const Metric *metric, const uint64_t *costs);

void costs_add(uint64_t *sum, const uint64_t *costs, size_t count);

#endif
