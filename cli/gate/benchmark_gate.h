// SPDX-License-Identifier: GPL-2.0-or-later
// Compares two runs benchmark by benchmark, and holds each to its limits.
#ifndef ARCGRIND_GATE_BENCHMARK_GATE_H
#define ARCGRIND_GATE_BENCHMARK_GATE_H

#include "gate/changes.h"
#include "read/benchmarks.h"

typedef enum {
    OUTCOME_NONE, // No limit applies.
    OUTCOME_PASSED,
    OUTCOME_FAILED,
} Outcome;

typedef struct {
    const Benchmark *old, *new; // One is NULL if only the other run has it.
    Figures figures;            // Of the first event.
    Verdicts verdicts;
    Outcome outcome;
    Changes *changes; // If it failed, or changed while there is no gate; otherwise NULL.
} BenchmarkPair;

typedef struct {
    const Benchmarks *old, *new;
    Limits *limits;
    Listing listing;
    bool allows_missing;

    BenchmarkPair *pairs; // Those of the old run in its order, and then the new ones.
    size_t count;
} BenchmarkGate;

// Fills in the pairs. Ends the command if the gate cannot judge.
void benchmark_gate_run(BenchmarkGate *gate);
void benchmark_gate_free(BenchmarkGate *gate);

bool benchmark_gate_has_failed(const BenchmarkGate *gate);

Figures benchmark_gate_figures(const BenchmarkGate *gate, const BenchmarkPair *pair,
                               const GatedEvent *event);

static inline const Benchmark *benchmark_of(const BenchmarkPair *pair)
{
    return pair->new ? pair->new : pair->old;
}

#endif
