// SPDX-License-Identifier: GPL-2.0-or-later
// Which functions changed between two profiles, or between two runs of one benchmark.
#ifndef ARCGRIND_GATE_CHANGES_H
#define ARCGRIND_GATE_CHANGES_H

#include "gate/limits.h"
#include "compare/matching.h"

typedef struct {
    const Profile *profile;
    uint64_t divisor; // Of all its costs: a benchmark's calls under --per-call, and otherwise 1.
    Graph graph;
    uint64_t *outermost_calls; // For each function.
} Side;

typedef struct {
    Pair pair;
    Figures figures;
} Change;

// What the options ask for.
typedef struct {
    bool is_inclusive;
    bool is_per_call;
    uint64_t limit; // 0 for all.
    Percent threshold;
} Listing;

typedef struct Changes {
    Side old, new;
    Pair *pairs;
    size_t pair_count;

    const GatedEvent *event; // The one that decides the order.
    const Limits *limits;    // Its other listed events are shown beside that.
    bool is_per_own_call;
    Listing listing;
    Change *items; // The largest first.
    size_t count;
    size_t beyond_limit;
    struct Changes *in_own_code; // Or NULL. It owns its profiles.
} Changes;

// Pairs the functions. The profiles must outlive the result.
Changes *changes_new(const Profile *old, uint64_t old_divisor, const Profile *new,
                     uint64_t new_divisor);
void changes_free(Changes *changes);

// Lists what changed in `event` or a listed one. `is_named` is NULL, or says which pairs to list;
// under --per-call, each of those is divided by its own calls.
void changes_list(Changes *changes, const Limits *limits, const GatedEvent *event,
                  const Listing *listing, const bool *is_named);

// If the largest growth is in a library or an allocator, lists the changes again with those charged
// to their callers. Comes after changes_list().
void changes_trace_to_own_code(Changes *changes);

// The figures of a listed pair in any of the events.
Figures changes_figures(const Changes *changes, Pair pair, const GatedEvent *event);

// The figures of a pair that was named, after changes_list().
Change changes_measure_named(const Changes *changes, Pair pair, bool is_inclusive);

// Orders records that start with a Change, the largest first.
int changes_compare(const void *left, const void *right);

// NULL if both of the pair's functions are.
const Symbol *change_symbol(const Change *change);

#endif
