// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/evidence.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

#define INSTRUCTIONS "Ir"
#define THREADS_ADVICE "record with --bench-threads=all to count them"
#define LARGE_SHARE (10 * PERCENT_UNIT)

// Frees the cause.
static void object(bool is_gate, char *cause)
{
    message(is_gate ? "%s, so a gate cannot judge it" : "warning: %s", cause);
    free(cause);
    if (is_gate)
        exit(EXIT_TROUBLE);
}

// The reader has warned of what is incomplete or unseen, and has said what to do.
static void check_wholeness(const Profile *profile, Scrutiny scrutiny, bool accepts_signal)
{
    const RunFacts *facts = &profile->facts;
    const char *path = profile->first_path;
    bool refuses_unseen = scrutiny.is_gate && !scrutiny.allows_unseen;
    if (scrutiny.is_gate && profile->traits[TRAIT_INCOMPLETE])
        object(true, string_format("%s is incomplete", path));
    if (facts->was_signalled)
        object(scrutiny.is_gate && !accepts_signal,
               string_format("%s is of a run in which a signal ended a process", path));
    if (facts->has_signalled_child)
        object(refuses_unseen, string_format("%s is of a run in which a signal ended a child "
                                             "process (see --allow-unseen)",
                                             path));
    if (refuses_unseen && run_facts_have_unseen(facts))
        object(true,
               string_format("%s is incomplete without that work (see --allow-unseen)", path));
    if (scrutiny.is_gate && profile->is_piece_of_run)
        message("warning: %s is only one file of its run; the name without a suffix stands for all",
                path);
}

static void check_outcome(const Profile *profile, Scrutiny scrutiny)
{
    if (profile->facts.skipped)
        object(scrutiny.is_gate && !scrutiny.allows_missing,
               string_format("%s is of a run that skipped %s (see --allow-missing)",
                             profile->first_path, profile->facts.skipped));
    if (scrutiny.is_gate && profile_is_empty(profile))
        fail("%s holds no cost, so a gate on it would pass whatever the program did",
             profile->first_path);
}

// Without a baseline, nothing shows that an error is the program's usual outcome.
void evidence_check_run(const Profile *profile, Scrutiny scrutiny)
{
    const RunFacts *facts = &profile->facts;
    check_wholeness(profile, scrutiny, scrutiny.allows_unseen);
    if (scrutiny.is_gate && facts->exit_status != 0)
        object(!scrutiny.allows_unseen,
               string_format("%s is of a run that exited with %" PRIu64 " (see --allow-unseen)",
                             profile->first_path, facts->exit_status));
    if (scrutiny.is_gate && facts->failed_children > 0)
        message("warning: %s is of a run in which a child process failed", profile->first_path);
    check_outcome(profile, scrutiny);
}

static void compare_conditions(const Profile *old, const Profile *new)
{
    for (Condition kind = 0; kind < CONDITION_KINDS; kind++) {
        Name before = old->facts.conditions[kind];
        Name after = new->facts.conditions[kind];
        if (before && after && before != after)
            message("warning: the profiles differ in %s: %s has '%s', and %s has '%s'",
                    run_facts_condition_title(kind), old->first_path, before, new->first_path,
                    after);
    }
}

// A program that is always stopped by a signal can be accepted, but a new crash cannot.
void evidence_check_pair(const Profile *old, const Profile *new, Scrutiny scrutiny)
{
    const RunFacts *before = &old->facts;
    const RunFacts *after = &new->facts;
    bool accepts_signal = scrutiny.allows_unseen && before->was_signalled;
    check_wholeness(old, scrutiny, accepts_signal);
    check_wholeness(new, scrutiny, accepts_signal);
    if (before->has_exit_status && after->exit_status != 0 &&
        after->exit_status != before->exit_status)
        object(scrutiny.is_gate, string_format("%s is of a run that exited with %" PRIu64
                                               " where %s exited with %" PRIu64,
                                               new->first_path, after->exit_status, old->first_path,
                                               before->exit_status));
    if (before->has_exit_status && after->failed_children > before->failed_children)
        object(scrutiny.is_gate && !scrutiny.allows_unseen,
               string_format("%s is of a run in which a child process failed, unlike %s",
                             new->first_path, old->first_path));
    check_outcome(new, scrutiny);
    compare_conditions(old, new);
}

static bool counts_allocations(const Metric *metric, const Events *events)
{
    for (size_t i = 0; i < metric->count; i++) {
        if ((text_after(events->names[i], "Alloc") || events->names[i] == name_of(PEAK_EVENT)) &&
            metric->weights[i] != metric->deductions[i])
            return true;
    }
    return false;
}

void evidence_check_events(const Limits *limits, const Profile *profile)
{
    for (size_t i = 0; profile->facts.unseen_allocator && i < limits->event_count; i++) {
        const GatedEvent *event = &limits->events[i];
        if (counts_allocations(&event->new, &profile->events))
            object(limits_cover(limits, event),
                   string_format("%s lacks some allocations, since %s", profile->first_path,
                                 profile->facts.unseen_allocator));
    }
}

void evidence_refuse_empty(const Profile *profile, Name name)
{
    fail("%s holds no cost for %s, so a gate on it would pass whatever the program did",
         profile->first_path, name);
}

void evidence_check_sequel(const Profile *old, const Profile *new)
{
    evidence_check_run(new, (Scrutiny){0});
    if (new->facts.exit_status != 0 && (!old || old->facts.exit_status == 0))
        message("warning: %s is of a run that exited with %" PRIu64, new->first_path,
                new->facts.exit_status);
    if (old)
        compare_conditions(old, new);
}

void evidence_check_labels(const Benchmarks *benchmarks, bool is_gate)
{
    if (!benchmarks_have_label(benchmarks))
        object(is_gate, string_format("%s has no labels from --bench or CALLGRIND_DUMP_STATS_AT",
                                      benchmarks->whole->first_path));
}

void evidence_check_benchmarks(const Profile *old, const Profile *new, bool is_gate)
{
    for (size_t i = 0; i < old->benchmark_names.count; i++) {
        const Name *name = map_at(&old->benchmark_names, i);
        if (!map_find(&new->benchmark_names, name))
            object(is_gate, string_format("%s lacks the benchmark %s (see --allow-missing)",
                                          new->first_path, *name));
    }
}

OtherThreads evidence_other_threads(Name name, const Profile *profile, const uint64_t *costs,
                                    Quotient uncounted)
{
    int index = events_index(&profile->events, name_of(INSTRUCTIONS));
    return (OtherThreads){name, uncounted, index >= 0 ? costs[index] : 0};
}

static uint64_t all_work(const OtherThreads *threads)
{
    return saturating_add(threads->counted, threads->uncounted.cost);
}

void evidence_warn_of_other_threads(const OtherThreads *threads)
{
    uint64_t uncounted = threads->uncounted.cost;
    if (compare_share(uncounted, all_work(threads), LARGE_SHARE) > 0)
        message("warning: %s of the instructions during %s ran in threads that were there "
                "before; " THREADS_ADVICE,
                number_share(uncounted, all_work(threads)).text, threads->name);
}

void evidence_warn_of_benchmarks(const Benchmarks *benchmarks)
{
    for (size_t i = 0; i < benchmarks->rows.count; i++) {
        const Benchmark *row = benchmarks_at(benchmarks, i);
        OtherThreads threads = evidence_other_threads(
            benchmark_name(row), benchmarks->whole, row->costs, (Quotient){row->other_threads, 1});
        evidence_warn_of_other_threads(&threads);
    }
}

// Only the instructions of other threads are known, so these stand in for any other event.
static const Verdict *verdict_on_instructions(const Verdicts *verdicts)
{
    for (size_t i = 0; i < verdicts->count; i++) {
        if (verdicts->items[i].event->new.name == name_of(INSTRUCTIONS))
            return &verdicts->items[i];
    }
    return verdicts->count > 0 ? verdicts->items : NULL;
}

void evidence_check_other_threads(const OtherThreads *old, const OtherThreads *new,
                                  const Verdicts *verdicts)
{
    const Verdict *verdict = verdict_on_instructions(verdicts);
    Figures figures = {old->uncounted, new->uncounted};
    if (verdict && figures_exceed(figures, all_work(old), verdict->limit, verdict->event->floor))
        fail("a gate cannot judge %s: threads that were there before ran %s instructions during "
             "it, up from %s; " THREADS_ADVICE,
             new->name, figures_quotient_text(figures.new).text,
             figures_quotient_text(figures.old).text);
    evidence_warn_of_other_threads(new);
}

void evidence_check_budget(Name name, const Verdicts *verdicts, uint64_t uncounted)
{
    const Verdict *verdict = verdict_on_instructions(verdicts);
    if (!verdict || verdict->has_failed || verdict->event->new.name != name_of(INSTRUCTIONS))
        return;
    Quotient all = {saturating_add(verdict->figures.new.cost, uncounted),
                    verdict->figures.new.calls};
    if (figures_is_above(all, verdict->limit))
        fail("a gate cannot judge %s: threads that were there before ran %s instructions during "
             "it; " THREADS_ADVICE,
             name, number_grouped(uncounted).text);
}
