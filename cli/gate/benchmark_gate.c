// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/benchmark_gate.h"

#include "base/memory.h"
#include "gate/evidence.h"

#include <inttypes.h>
#include <stdlib.h>

static const uint64_t no_costs[MAX_EVENTS];

static void pair_up(BenchmarkGate *gate)
{
    const Map *old = &gate->old->rows;
    const Map *new = &gate->new->rows;
    gate->pairs = allocate(old->count + new->count, sizeof *gate->pairs);
    for (size_t i = 0; i < old->count; i++) {
        const Benchmark *row = map_at(old, i);
        gate->pairs[gate->count++] = (BenchmarkPair){.old = row, .new = map_find(new, &row->key)};
    }
    for (size_t i = 0; i < new->count; i++) {
        const Benchmark *row = map_at(new, i);
        if (!map_find(old, &row->key))
            gate->pairs[gate->count++] = (BenchmarkPair){.new = row};
    }
}

static uint64_t divisor_of(const BenchmarkGate *gate, const Benchmarks *run, const Benchmark *row)
{
    if (!gate->listing.is_per_call || !row || !row->key.label)
        return 1;
    if (row->calls == 0)
        fail("%s has no call of %s, so it has no cost per call", run->whole->first_path,
             row->key.label);
    return row->calls;
}

// Cost without a label is mostly the harness, which is small and varies with the times that it
// prints. Its limit is a share of the total, so that only real work there fails the gate.
static Subject subject_of(const BenchmarkGate *gate, const BenchmarkPair *pair)
{
    const Benchmark *row = benchmark_of(pair);
    return (Subject){
        .name = row->key.label ? row->key.label : name_of(NO_LABEL),
        .call_suffix = row->key.call ? benchmark_name_with(row, "") : NULL,
        .is_function = row->is_function,
        .old = pair->old ? pair->old->costs : no_costs,
        .new = pair->new ? pair->new->costs : no_costs,
        .old_calls = divisor_of(gate, gate->old, pair->old),
        .new_calls = divisor_of(gate, gate->new, pair->new),
        .base = row->key.label ? NULL : gate->old->whole->totals,
    };
}

Figures benchmark_gate_figures(const BenchmarkGate *gate, const BenchmarkPair *pair,
                               const GatedEvent *event)
{
    Subject subject = subject_of(gate, pair);
    return limits_figures(event, &subject);
}

// Work that is new in a child process belongs to calls that were there before, so it is judged.
static bool is_judged(const BenchmarkGate *gate, const BenchmarkPair *pair)
{
    const Benchmark *row = benchmark_of(pair);
    BenchmarkKey first_call = row->key;
    first_call.call = 1;
    if (row->was_skipped || (pair->old && pair->old->was_skipped))
        return false;
    return (pair->old && pair->new) || !row->key.label ||
           (row->key.call == REMAINING_CALLS && row->calls == 0 &&
            map_find(&gate->old->rows, &first_call) && map_find(&gate->new->rows, &first_call));
}

// Half the calls at twice the cost would pass.
static void check_calls(const BenchmarkPair *pair)
{
    uint64_t before = pair->old->calls;
    uint64_t after = pair->new->calls;
    for (size_t i = 0; after > 0 && after < before && i < pair->verdicts.count; i++) {
        const Verdict *verdict = &pair->verdicts.items[i];
        Figures each = {{verdict->figures.old.cost, before}, {verdict->figures.new.cost, after}};
        if (!metric_is_peak(&verdict->event->new) &&
            figures_exceed(each, each.old.cost, verdict->limit, verdict->event->floor))
            fail("a gate cannot judge %s: its calls fell from %" PRIu64 " to %" PRIu64
                 ", and each costs more; use --per-call, or --allow-missing",
                 benchmark_name(pair->new), before, after);
    }
}

static void check_evidence(const BenchmarkGate *gate, const BenchmarkPair *pair)
{
    Name name = benchmark_name(pair->new);
    if (pair->verdicts.count > 0 && pair->new->calls > 0 && profile_is_empty(pair->new->profile))
        evidence_refuse_empty(gate->new->whole, name);
    if (pair->outcome == OUTCOME_PASSED && !gate->listing.is_per_call && !gate->allows_missing)
        check_calls(pair);
    OtherThreads old = evidence_other_threads(
        name, gate->old->whole, pair->old->costs,
        (Quotient){pair->old->other_threads, divisor_of(gate, gate->old, pair->old)});
    OtherThreads new = evidence_other_threads(
        name, gate->new->whole, pair->new->costs,
        (Quotient){pair->new->other_threads, divisor_of(gate, gate->new, pair->new)});
    evidence_check_other_threads(&old, &new, &pair->verdicts);
}

static void explain(const BenchmarkGate *gate, BenchmarkPair *pair)
{
    const Verdict *failure = verdicts_failure(&pair->verdicts);
    const GatedEvent *event = failure ? failure->event : gate->limits->events;
    bool has_changed = false;
    for (size_t i = 0; i < gate->limits->listed_count; i++) {
        const GatedEvent *listed = &gate->limits->events[i];
        has_changed |= figures_distance(benchmark_gate_figures(gate, pair, listed)) > listed->floor;
    }
    if (!failure && (limits_have_gate(gate->limits) || !has_changed))
        return;
    pair->changes = changes_new(pair->old->profile, divisor_of(gate, gate->old, pair->old),
                                pair->new->profile, divisor_of(gate, gate->new, pair->new));
    changes_list(pair->changes, gate->limits, event, &gate->listing, NULL);
    if (failure)
        changes_trace_to_own_code(pair->changes);
}

static void judge(const BenchmarkGate *gate, BenchmarkPair *pair)
{
    Subject subject = subject_of(gate, pair);
    pair->figures = benchmark_gate_figures(gate, pair, gate->limits->events);
    if (is_judged(gate, pair)) {
        pair->verdicts = limits_judge(gate->limits, &subject);
        if (pair->verdicts.count > 0)
            pair->outcome = verdicts_failure(&pair->verdicts) ? OUTCOME_FAILED : OUTCOME_PASSED;
    } else {
        limits_notice(gate->limits, &subject);
        if (!pair->new &&limits_have_gate(gate->limits) && !gate->allows_missing)
            pair->outcome = OUTCOME_FAILED;
    }
    if (pair->old && pair->new) {
        check_evidence(gate, pair);
        explain(gate, pair);
    }
}

void benchmark_gate_run(BenchmarkGate *gate)
{
    pair_up(gate);
    bool has_outcome = false;
    for (BenchmarkPair *pair = gate->pairs; pair < gate->pairs + gate->count; pair++) {
        judge(gate, pair);
        has_outcome |= pair->outcome != OUTCOME_NONE && benchmark_of(pair)->key.label;
    }
    limits_check_matched(gate->limits, "a label");
    if (limits_have_gate(gate->limits) && !has_outcome)
        fail("no benchmark with a limit is in both profiles, so the gate could never fail");
}

void benchmark_gate_free(BenchmarkGate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        free(gate->pairs[i].verdicts.items);
        if (gate->pairs[i].changes)
            changes_free(gate->pairs[i].changes);
    }
    free(gate->pairs);
}

bool benchmark_gate_has_failed(const BenchmarkGate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        if (gate->pairs[i].outcome == OUTCOME_FAILED)
            return true;
    }
    return false;
}
