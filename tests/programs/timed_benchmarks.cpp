// SPDX-License-Identifier: GPL-2.0-or-later
// Benchmarks for Google Benchmark, in which set_up() runs only while the timer is stopped.
#include <benchmark/benchmark.h>
#include <thread>

#include "known.h"

extern "C" {
LEAF(small, 100)
LEAF(large, 1000)
LEAF(set_up, 5000)
}

static void bench_paused(benchmark::State &state)
{
    set_up();
    while (state.KeepRunning()) {
        state.PauseTiming();
        std::thread(set_up).join();
        state.ResumeTiming();
        small();
        std::thread(large).join();
    }
    set_up();
}
BENCHMARK(bench_paused)->Iterations(3);

static void bench_threads(benchmark::State &state)
{
    set_up();
    while (state.KeepRunning())
        small();
    set_up();
}
BENCHMARK(bench_threads)->Iterations(10)->Threads(3);

static void bench_skipped(benchmark::State &state)
{
    state.SkipWithError("no input");
}
BENCHMARK(bench_skipped);

BENCHMARK_MAIN();
