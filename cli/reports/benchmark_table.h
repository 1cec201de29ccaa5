// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the benchmarks of one run.
#ifndef ARCGRIND_REPORTS_BENCHMARK_TABLE_H
#define ARCGRIND_REPORTS_BENCHMARK_TABLE_H

#include "gate/budgets.h"
#include "text/json.h"
#include "text/screen.h"

// The row's name, as --names says.
Name benchmark_table_name(const Benchmark *benchmark);

void benchmark_table_print(const Benchmarks *benchmarks, const Metrics *metrics,
                           const Screen *screen);
void benchmark_table_print_json(const Benchmarks *benchmarks, const Metrics *metrics,
                                const Budgets *budgets);

// The member "label", which is null for the cost without one.
void benchmark_table_write_label(Json *json, const Benchmark *benchmark);

// The members "calls", "cost" and "other_threads".
void benchmark_table_write_costs(Json *json, const Benchmark *benchmark, const Metrics *columns);

#endif
