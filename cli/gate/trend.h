// SPDX-License-Identifier: GPL-2.0-or-later
// The cost of each benchmark across a sequence of profiles, and the steps that it took. Functions
// are kept only for the latest profile of each benchmark, so the sequence may be long.
#ifndef ARCGRIND_GATE_TREND_H
#define ARCGRIND_GATE_TREND_H

#include "gate/figures.h"
#include "read/benchmarks.h"

// One profile of the sequence.
typedef struct {
    const char *path;
    Name revision; // Or NULL.
} Snapshot;

// A benchmark, or else the cost without a label.
typedef struct {
    Name label;
    bool is_function;
    uint64_t *costs; // For each snapshot.
    bool *is_present;
    size_t first, last; // The snapshots that have it first and last.
    size_t step_count;
    Profile *latest; // Its functions in the last of those.
    Metric latest_metric;
} Series;

// A function whose self cost changed in a step.
typedef struct {
    Symbol symbol;
    Figures figures;
    bool is_in_old, is_in_new;
} Cause;

typedef struct {
    size_t series;
    size_t from, to; // Snapshots. Any between them lack the benchmark.
    Figures figures;
    Cause *causes; // The largest first.
    size_t cause_count;
} Step;

typedef struct {
    const char *event; // NULL for the first event of the first profile, which then takes its place.
    Percent threshold;
    uint64_t most_causes; // 0 for all.
    Hiding *hiding;

    Snapshot *snapshots;
    size_t snapshot_count;
    Map series;
    bool has_labels;
    Step *steps; // In the order of the snapshots.
    size_t step_count;
} Trend;

// Fills in all but the first four members. Returns false after a message if a file is bad. Free the
// trend in either case.
bool trend_read(Trend *trend, char *const *paths, size_t count);
void trend_free(Trend *trend);

// As --names says.
Name trend_caption(const Trend *trend, const Series *series);

// From the first snapshot of the series to its last.
Figures trend_overall(const Series *series);

// The costs at the bottom and the top of a plot.
typedef struct {
    uint64_t low, high;
} Span;

// It is at least several steps high, or the smallest change would fill the plot.
Span trend_span(const Trend *trend, const Series *series);

// From 0 at the bottom to 1 at the top.
static inline double span_share(Span span, uint64_t cost)
{
    return cost > span.low ? (double)(cost - span.low) / (double)(span.high - span.low) : 0;
}

static inline const Series *trend_series(const Trend *trend, size_t number)
{
    return map_at(&trend->series, number);
}

static inline const char *snapshot_name(const Snapshot *snapshot)
{
    return snapshot->revision ? snapshot->revision : snapshot->path;
}

#endif
