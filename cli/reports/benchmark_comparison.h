// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the comparison of two runs, benchmark by benchmark.
#ifndef ARCGRIND_REPORTS_BENCHMARK_COMPARISON_H
#define ARCGRIND_REPORTS_BENCHMARK_COMPARISON_H

#include "gate/benchmark_gate.h"
#include "gate/budgets.h"
#include "text/screen.h"

void benchmark_comparison_print(const BenchmarkGate *gate, const Screen *screen);
void benchmark_comparison_print_json(const BenchmarkGate *gate, const Budgets *budgets);

#endif
