// SPDX-License-Identifier: GPL-2.0-or-later
// The outcome of comparing two profiles, and the three ways to print it.
#ifndef ARCGRIND_VIEW_COMPARISON_H
#define ARCGRIND_VIEW_COMPARISON_H

#include "base/numbers.h"
#include "profile/matching.h"

typedef struct {
    const char *path;
    Profile *profile;
    Graph graph;
    Metric metric;
    uint64_t total;
} Side;

// One figure, before and after. Both of the pair's functions are NULL for the total.
typedef struct {
    Pair pair;
    uint64_t old;
    uint64_t new;
} Change;

typedef struct {
    Side old, new;
    bool is_inclusive; // Which cost the changes are about.
    Change *changes;   // The largest first.
    size_t change_count;
    size_t beyond_limit;
    Percent allowed_growth;
    Change *gates; // What is held to the allowed growth.
    size_t gate_count;
} Comparison;

const Symbol *change_symbol(const Change *change);
bool comparison_fails(const Comparison *comparison, const Change *gate);

void comparison_print_text(const Comparison *comparison);
void comparison_print_markdown(const Comparison *comparison);
void comparison_print_json(const Comparison *comparison);

#endif
