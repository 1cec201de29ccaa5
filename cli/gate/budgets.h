// SPDX-License-Identifier: GPL-2.0-or-later
// --budget: holds one run's costs to fixed numbers, so that it needs no baseline.
#ifndef ARCGRIND_GATE_BUDGETS_H
#define ARCGRIND_GATE_BUDGETS_H

#include "gate/evidence.h"

typedef struct {
    Name name; // NULL for the total.
    bool is_label;
    Verdict verdict;
} Spending;

// Starts zeroed, and the option adds to `limits`. Each function does nothing if there is no budget,
// and ends the command if it cannot judge.
typedef struct {
    Limits limits;
    bool is_per_call;
    Spending *items;
    size_t count;
} Budgets;

// Comes first. `events` is the list of -e, or NULL.
void budgets_resolve(Budgets *budgets, const char *events, const Profile *profile);

// A budget that names no label is for each.
void budgets_judge_labels(Budgets *budgets, const Benchmarks *benchmarks);

// A budget that names no label is for the total. For the others, the files are read by label.
void budgets_judge_total(Budgets *budgets, const Profile *profile, Operands files);

// For the inclusive cost of each function that --function names, with its outermost calls.
void budgets_judge_function(Budgets *budgets, Name name, const uint64_t *costs, uint64_t calls);

// Ends the command if a budget names nothing that was judged. Otherwise returns whether one failed.
bool budgets_conclude(const Budgets *budgets);
void budgets_free(Budgets *budgets);

#endif
