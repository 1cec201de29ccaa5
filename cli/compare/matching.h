// SPDX-License-Identifier: GPL-2.0-or-later
// Pairs the functions of two builds of a program, whose directories and even file names may differ.
// A function that has gone is paired with a new one if only template arguments set them apart.
// likeness.h deals with those that go by a number.
#ifndef ARCGRIND_COMPARE_MATCHING_H
#define ARCGRIND_COMPARE_MATCHING_H

#include "model/graph.h"

// One side is NULL for a function that only the other build has.
typedef struct {
    const Function *old;
    const Function *new;
    bool is_same_build; // Both are in the very same object.
} Pair;

// Every function of both graphs is in exactly one pair. Free the array.
Pair *matching_pair(const Graph *old, const Graph *new, size_t *count);

// Says for each pair whether either function fits --function. Ends the command if none
// does.
void matching_mark_named(const Graph *old, const Graph *new, const Pair *pairs, size_t count,
                         const char *pattern, bool *is_named);

#endif
