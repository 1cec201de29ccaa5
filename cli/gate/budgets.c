// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/budgets.h"

#include "base/memory.h"
#include "names/naming.h"

#include <stdlib.h>

void budgets_resolve(Budgets *budgets, const char *events, const Profile *profile)
{
    if (!limits_have_gate(&budgets->limits))
        return;
    limits_resolve(&budgets->limits, events, profile, profile);
    evidence_check_events(&budgets->limits, profile);
}

// `uncounted` is the work of threads that were there before.
static void judge(Budgets *budgets, Limits *limits, Subject subject, Spending spending,
                  uint64_t uncounted)
{
    subject.old = subject.new;
    subject.old_calls = subject.new_calls = budgets->is_per_call ? subject.new_calls : 1;
    if (subject.new_calls == 0)
        fail("there is no call of %s, so it has no cost per call", spending.name);
    Verdicts verdicts = limits_judge(limits, &subject);
    evidence_check_budget(spending.name ? spending.name : "the run", &verdicts, uncounted);
    budgets->items =
        reallocate(budgets->items, budgets->count + verdicts.count + 1, sizeof *budgets->items);
    for (size_t i = 0; i < verdicts.count; i++) {
        spending.verdict = verdicts.items[i];
        budgets->items[budgets->count++] = spending;
    }
    free(verdicts.items);
}

static bool has_cost(const Benchmark *row, const Profile *whole)
{
    for (size_t i = 0; i < whole->events.count; i++) {
        if (row->costs[i] > 0)
            return true;
    }
    return false;
}

static void judge_rows(Budgets *budgets, Limits *limits, const Benchmarks *benchmarks)
{
    for (size_t i = 0; i < benchmarks->rows.count; i++) {
        const Benchmark *row = benchmarks_at(benchmarks, i);
        Name label = row->key.label;
        Subject subject = {.name = label ? label : name_of(NO_LABEL),
                           .call_suffix = row->key.call ? benchmark_name_with(row, "") : NULL,
                           .is_function = row->is_function,
                           .new = row->costs,
                           .new_calls = label ? row->calls : 1};
        if (row->was_skipped) {
            limits_notice(limits, &subject);
            continue;
        }
        Name name = benchmark_name_with(row, row->is_function ? naming_show(label) : label);
        size_t before = budgets->count;
        judge(budgets, limits, subject, (Spending){.name = name, .is_label = true},
              row->other_threads);
        if (budgets->count > before && row->calls > 0 && !has_cost(row, benchmarks->whole))
            evidence_refuse_empty(benchmarks->whole, name);
    }
}

void budgets_judge_labels(Budgets *budgets, const Benchmarks *benchmarks)
{
    if (limits_have_gate(&budgets->limits))
        judge_rows(budgets, &budgets->limits, benchmarks);
}

void budgets_judge_total(Budgets *budgets, const Profile *profile, Operands files)
{
    LimitList *all = &budgets->limits.shares;
    if (all->count == 0)
        return;
    judge(budgets, &budgets->limits, (Subject){.new = profile->totals, .new_calls = 1},
          (Spending){0}, profile->facts.other_threads);

    Limits named = budgets->limits;
    named.shares = (LimitList){allocate(all->count, sizeof(Limit)), 0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].pattern)
            named.shares.items[named.shares.count++] = all->items[i];
        all->items[i].has_matched = true;
    }
    if (named.shares.count > 0) {
        Benchmarks benchmarks;
        if (!benchmarks_read(&benchmarks, files.items, files.count, GROUP_BY_LABEL, NULL))
            exit(EXIT_TROUBLE);
        judge_rows(budgets, &named, &benchmarks);
        limits_check_matched(&named, "a label");
        benchmarks_free(&benchmarks);
    }
    free(named.shares.items);
}

void budgets_judge_function(Budgets *budgets, Name name, const uint64_t *costs, uint64_t calls)
{
    if (limits_have_gate(&budgets->limits))
        judge(budgets, &budgets->limits,
              (Subject){.name = name, .is_function = true, .new = costs, .new_calls = calls},
              (Spending){.name = naming_show(name)}, 0);
}

bool budgets_conclude(const Budgets *budgets)
{
    limits_check_matched(&budgets->limits, "a label or a function that is gated");
    if (limits_have_gate(&budgets->limits) && budgets->count == 0)
        fail("nothing with a budget has run, so the gate could never fail");
    for (size_t i = 0; i < budgets->count; i++) {
        if (budgets->items[i].verdict.has_failed)
            return true;
    }
    return false;
}

void budgets_free(Budgets *budgets)
{
    limits_free(&budgets->limits);
    free(budgets->items);
}
