// SPDX-License-Identifier: GPL-2.0-or-later
// The limits of --fail-above and --floor, or of --budget, and the verdicts that follow from them.
// Only the profiles tell an event from a label, so limits are read in two steps.
#ifndef ARCGRIND_GATE_LIMITS_H
#define ARCGRIND_GATE_LIMITS_H

#include "base/options.h"
#include "gate/figures.h"
#include "model/profile.h"

typedef struct {
    Name scope;     // What stands before the number, or NULL.
    uint64_t value; // A percentage, or for a floor or a budget a count.
    Name event;     // Or NULL.
    Name pattern;   // For labels or functions, or NULL.
    bool has_matched;
} Limit;

typedef struct {
    Limit *items;
    size_t count;
} LimitList;

// An event as each of the two profiles has it.
typedef struct {
    Metric old, new;
    uint64_t floor;
} GatedEvent;

// Starts zeroed.
typedef struct {
    LimitList shares, floors;
    bool are_budgets; // The shares are then costs, which the new side must not exceed.
    GatedEvent *events;
    size_t event_count;
    size_t listed_count; // The first so many are those of -e. A limit that names none is for each.
} Limits;

// What a limit is held against: the total, a function or a benchmark.
typedef struct {
    Name name;        // NULL for the total.
    Name call_suffix; // Such as " #2", or NULL.
    bool is_function;
    const uint64_t *old, *new;
    uint64_t old_calls, new_calls; // What to divide by.
    const uint64_t *base;          // The costs that a limit is a share of. NULL means `old`.
} Subject;

typedef struct {
    const GatedEvent *event;
    Figures figures;
    uint64_t limit; // A percentage, or a budget.
    bool is_share_of_total;
    bool has_failed;
} Verdict;

// Free `items`.
typedef struct {
    Verdict *items;
    size_t count;
} Verdicts;

// Ways to store an option whose target is a Limits.
void limits_option_share(const Option *option, const char *text);
void limits_option_budget(const Option *option, const char *text);
void limits_option_floor(const Option *option, const char *text);

// Finds the events. `events` is the list of -e, or NULL for the first that both profiles have.
void limits_resolve(Limits *limits, const char *events, const Profile *old, const Profile *new);
void limits_free(Limits *limits);

// Takes note that the subject exists, even if it cannot be judged.
void limits_notice(Limits *limits, const Subject *subject);

// Ends the command if a limit names nothing that was noticed. `kind` is what it might have named.
void limits_check_matched(const Limits *limits, const char *kind);

Figures limits_figures(const GatedEvent *event, const Subject *subject);

// Notices the subject, and gives a verdict for each event that has a limit for it.
Verdicts limits_judge(Limits *limits, const Subject *subject);

// Whether any limit is for the event.
bool limits_cover(const Limits *limits, const GatedEvent *event);

// The first that failed, or NULL.
const Verdict *verdicts_failure(const Verdicts *verdicts);

static inline bool limits_have_gate(const Limits *limits)
{
    return limits->shares.count > 0;
}

#endif
