// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/changes.h"

#include "base/memory.h"
#include "select/visible.h"

#include <stdlib.h>

// Inclusive cost is that of the outermost calls, so recursive calls must not divide it.
static Side side_of(const Profile *profile, uint64_t divisor)
{
    Graph graph = graph_build(profile, CLONES_JOINED);
    uint64_t *outermost_calls = allocate(graph.functions.count, sizeof *outermost_calls);
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const Arc *arc = map_at(&profile->arcs, i);
        uint64_t *calls = &outermost_calls[graph.members[arc->key.callee].function];
        if (graph_is_outermost_call(&graph, arc->key.caller, arc->key.callee))
            *calls = saturating_add(*calls, arc->calls.count);
    }
    return (Side){profile, divisor, graph, outermost_calls};
}

Changes *changes_new(const Profile *old, uint64_t old_divisor, const Profile *new,
                     uint64_t new_divisor)
{
    Changes *changes = allocate(1, sizeof *changes);
    changes->old = side_of(old, old_divisor);
    changes->new = side_of(new, new_divisor);
    changes->pairs = matching_pair(&changes->old.graph, &changes->new.graph, &changes->pair_count);
    return changes;
}

static void free_side(Side *side)
{
    graph_free(&side->graph);
    free(side->outermost_calls);
}

static void free_lists(Changes *changes)
{
    free_side(&changes->old);
    free_side(&changes->new);
    free(changes->pairs);
    free(changes->items);
    free(changes);
}

void changes_free(Changes *changes)
{
    Changes *own = changes->in_own_code;
    if (own) {
        Profile *profiles[] = {(Profile *)own->old.profile, (Profile *)own->new.profile};
        free_lists(own);
        profile_free(profiles[0]);
        profile_free(profiles[1]);
    }
    free_lists(changes);
}

static Quotient quotient_of(const Side *side, const Metric *metric, const Function *function,
                            bool is_inclusive, bool is_per_own_call)
{
    if (!function)
        return (Quotient){0, side->divisor};
    uint64_t calls = is_per_own_call ? side->outermost_calls[graph_number(&side->graph, function)]
                                     : side->divisor;
    if (calls == 0)
        fail("%s has no call of %s, so it has no cost per call", side->profile->first_path,
             function->symbol.name);
    uint64_t cost = metric_value(metric, is_inclusive ? function->inclusive : function->self);
    // Other events take their divisor from this quotient, so a peak has to keep it.
    return (Quotient){metric_is_peak(metric) ? cost * calls : cost, calls};
}

static Figures measure(const Changes *changes, Pair pair, const GatedEvent *event,
                       bool is_inclusive)
{
    bool is_per_own_call = changes->is_per_own_call;
    return (Figures){
        quotient_of(&changes->old, &event->old, pair.old, is_inclusive, is_per_own_call),
        quotient_of(&changes->new, &event->new, pair.new, is_inclusive, is_per_own_call)};
}

Figures changes_figures(const Changes *changes, Pair pair, const GatedEvent *event)
{
    return measure(changes, pair, event, changes->listing.is_inclusive);
}

Change changes_measure_named(const Changes *changes, Pair pair, bool is_inclusive)
{
    return (Change){pair, measure(changes, pair, changes->event, is_inclusive)};
}

int changes_compare(const void *left, const void *right)
{
    const Change *a = left;
    const Change *b = right;
    long double excess = figures_distance(b->figures) - figures_distance(a->figures);
    if (excess != 0)
        return excess > 0 ? 1 : -1;
    return symbol_compare(change_symbol(a), change_symbol(b));
}

static bool is_worth_listing(const Changes *changes, Pair pair, const GatedEvent *event)
{
    Figures figures = changes_figures(changes, pair, event);
    long double size = figures_distance(figures);
    uint64_t total = metric_value(&event->old, changes->old.profile->totals);
    return size > event->floor && size * figures.old.calls * (100 * PERCENT_UNIT) >=
                                      (long double)total * changes->listing.threshold;
}

void changes_list(Changes *changes, const Limits *limits, const GatedEvent *event,
                  const Listing *listing, const bool *is_named)
{
    changes->event = event;
    changes->limits = limits;
    changes->listing = *listing;
    changes->is_per_own_call = is_named && listing->is_per_call;
    changes->items = allocate(changes->pair_count, sizeof(Change));
    for (size_t i = 0; i < changes->pair_count; i++) {
        Pair pair = changes->pairs[i];
        if (is_named && !is_named[i])
            continue;
        bool is_listed = is_worth_listing(changes, pair, event);
        for (size_t j = 0; !is_listed && limits->listed_count > 1 && j < limits->listed_count; j++)
            is_listed = is_worth_listing(changes, pair, &limits->events[j]);
        if (is_listed)
            changes->items[changes->count++] =
                (Change){pair, changes_figures(changes, pair, event)};
    }
    qsort(changes->items, changes->count, sizeof(Change), changes_compare);
    if (listing->limit > 0 && changes->count > listing->limit) {
        changes->beyond_limit = changes->count - listing->limit;
        changes->count = listing->limit;
    }
}

void changes_trace_to_own_code(Changes *changes)
{
    Hiding libraries = {0};
    list_add_all(&libraries.patterns,
                 (char *[]){SYSTEM_PATTERN, "malloc", "calloc", "realloc", "operator new*",
                            "__rust_*", "__rustc::*", "__rg_*", "mi_*", "_mi_*", "je_*", "_rjem_*",
                            NULL});
    const Change *largest = changes->items;
    const Change *end = changes->items + changes->count;
    while (largest < end && figures_growth(largest->figures) <= 0)
        largest++;
    if (largest < end && !changes->listing.is_inclusive &&
        hiding_covers(&libraries, change_symbol(largest))) {
        Changes *own =
            changes_new(visible_copy(changes->old.profile, &libraries), changes->old.divisor,
                        visible_copy(changes->new.profile, &libraries), changes->new.divisor);
        changes_list(own, changes->limits, changes->event, &changes->listing, NULL);
        changes->in_own_code = own;
    }
    list_free(&libraries.patterns);
    free(libraries.has_matched);
}

const Symbol *change_symbol(const Change *change)
{
    const Function *function = change->pair.new ? change->pair.new : change->pair.old;
    return function ? &function->symbol : NULL;
}
