// SPDX-License-Identifier: GPL-2.0-or-later
// The parts of a run, summed by their labels. Every part counts for exactly one benchmark, so the
// benchmarks add up to the total.
#ifndef ARCGRIND_READ_BENCHMARKS_H
#define ARCGRIND_READ_BENCHMARKS_H

#include "select/hiding.h"
#include "model/profile.h"

#define NO_LABEL "(no label)"

typedef enum { GROUP_BY_FUNCTION, GROUP_BY_LABEL, GROUP_BY_CALL } Grouping;

// The `call` of what cannot be told apart by call: child processes, and the tool's last part.
#define REMAINING_CALLS UINT64_MAX

typedef struct {
    uint64_t call; // From 1 on, or 0 for all calls.
    union {
        Name label;       // NULL for the cost that has none.
        uint64_t padding; // A key has no unused bytes, whatever the size of a pointer.
    };
} BenchmarkKey;

typedef struct {
    BenchmarkKey key;
    bool is_function; // Its label is a function's name.
    uint64_t calls;
    uint64_t other_threads, excluded; // Instructions that are not in its costs.
    bool was_skipped;
    uint64_t *costs;
    Profile *profile; // Its functions and calls, or NULL if those were not asked for.
} Benchmark;

typedef struct {
    Profile *whole; // Only the header, the facts and the totals.
    Map rows;       // In the order of the run. Cost without a label has one only if there is any.
} Benchmarks;

// Keeps each benchmark's functions if `hiding` is not NULL. Prints a message and returns false if a
// file is bad. Free the result in either case.
bool benchmarks_read(Benchmarks *benchmarks, char *const *paths, size_t count, Grouping grouping,
                     Hiding *hiding);
void benchmarks_free(Benchmarks *benchmarks);

bool benchmarks_have_label(const Benchmarks *benchmarks);

// The row's name, with its label spelled as `label`.
Name benchmark_name_with(const Benchmark *benchmark, Name label);

static inline Name benchmark_name(const Benchmark *benchmark)
{
    return benchmark_name_with(benchmark, benchmark->key.label);
}

static inline const Benchmark *benchmarks_at(const Benchmarks *benchmarks, size_t number)
{
    return map_at(&benchmarks->rows, number);
}

#endif
