// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/function_gate.h"

#include "base/memory.h"
#include "gate/evidence.h"
#include "gate/outside.h"

#include <stdlib.h>

// A name that is missing from either run is an error, since a gate on it could never fail.
static void mark_named(const Changes *changes, const char *pattern, bool *is_named)
{
    bool *fits = allocate(changes->pair_count, sizeof *fits);
    matching_mark_named(&changes->old.graph, &changes->new.graph, changes->pairs,
                        changes->pair_count, pattern, fits);
    bool is_in_both = false;
    for (size_t i = 0; i < changes->pair_count; i++) {
        is_named[i] |= fits[i];
        is_in_both |= fits[i] && changes->pairs[i].old && changes->pairs[i].new;
    }
    free(fits);
    if (!is_in_both)
        fail("no function that matches '%s' is in both profiles", pattern);
}

static void judge_function(FunctionGate *gate, Limits *limits, Pair pair)
{
    Change change = changes_measure_named(gate->changes, pair, true);
    Subject subject = {.name = change_symbol(&change)->name, .is_function = true};
    if (!pair.old || !pair.new) {
        if (!pair.new &&limits_have_gate(limits))
            message("warning: %s has gone, and is not gated", subject.name);
        return;
    }
    subject.old = pair.old->inclusive;
    subject.new = pair.new->inclusive;
    subject.old_calls = change.figures.old.calls;
    subject.new_calls = change.figures.new.calls;
    gate->items[gate->count++] = (GatedFunction){change, limits_judge(limits, &subject)};
}

static void judge_functions(FunctionGate *gate, const List *functions, Limits *limits,
                            const Listing *listing)
{
    Changes *changes = gate->changes;
    bool *is_named = allocate(changes->pair_count, sizeof *is_named);
    for (size_t i = 0; i < functions->count; i++)
        mark_named(changes, functions->items[i], is_named);
    changes_list(changes, limits, limits->events, listing, is_named);
    for (size_t i = 0; i < changes->pair_count; i++) {
        if (is_named[i])
            judge_function(gate, limits, changes->pairs[i]);
    }
    qsort(gate->items, gate->count, sizeof *gate->items, changes_compare);
    limits_check_matched(limits, "a function that is gated");
    outside_warn(changes, is_named);
    free(is_named);
}

static void judge_total(FunctionGate *gate, Limits *limits, const Listing *listing)
{
    Subject total = {.old = gate->changes->old.profile->totals,
                     .new = gate->changes->new.profile->totals,
                     .old_calls = 1,
                     .new_calls = 1};
    gate->items[gate->count++].verdicts = limits_judge(limits, &total);
    limits_check_matched(limits, "a label, without --by");
    const Verdict *failure = verdicts_failure(&gate->items->verdicts);
    bool is_unlisted = failure && failure->event >= limits->events + limits->listed_count;
    changes_list(gate->changes, limits, is_unlisted ? failure->event : limits->events, listing,
                 NULL);
    if (failure)
        changes_trace_to_own_code(gate->changes);
}

static OtherThreads other_threads_of(const Profile *profile)
{
    return evidence_other_threads("the run", profile, profile->totals,
                                  (Quotient){profile->facts.other_threads, 1});
}

FunctionGate function_gate_run(const Profile *old, const Profile *new, const List *functions,
                               Limits *limits, const Listing *listing)
{
    FunctionGate gate = {.changes = changes_new(old, 1, new, 1)};
    gate.items = allocate(gate.changes->pair_count + 1, sizeof *gate.items);
    if (functions->count > 0)
        judge_functions(&gate, functions, limits, listing);
    else
        judge_total(&gate, limits, listing);

    size_t first = 0;
    while (first + 1 < gate.count && gate.items[first].verdicts.count == 0)
        first++;
    OtherThreads before = other_threads_of(old);
    OtherThreads after = other_threads_of(new);
    evidence_check_other_threads(&before, &after, &gate.items[first].verdicts);
    return gate;
}

void function_gate_free(FunctionGate *gate)
{
    for (size_t i = 0; i < gate->count; i++)
        free(gate->items[i].verdicts.items);
    free(gate->items);
    changes_free(gate->changes);
}

bool function_gate_has_failed(const FunctionGate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        if (verdicts_failure(&gate->items[i].verdicts))
            return true;
    }
    return false;
}
