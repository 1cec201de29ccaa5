// SPDX-License-Identifier: GPL-2.0-or-later
// Says what has become of each source line that ran in an old profile. Lines are paired by their
// text, first within their function, so that one that has moved keeps them, and then within their
// file. Nothing is guessed: without both texts, lines are paired only if the file has not changed.
#ifndef ARCGRIND_COMPARE_LINE_PAIRS_H
#define ARCGRIND_COMPARE_LINE_PAIRS_H

#include "compare/matching.h"
#include "model/line_costs.h"
#include "source/sources.h"

typedef enum {
    LINE_KEPT,   // It is the new line `number`, perhaps edited.
    LINE_GONE,   // It would stand after the new line `number`, which may be 0.
    LINE_UNSURE, // A text is lacking.
} LineFate;

typedef struct {
    LineKey old;
    LineFate fate;
    Name file; // In the new profile, or the old name if that has no such file.
    uint64_t number;
} LinePair;

typedef struct {
    const Graph *graph;
    const Map *lines; // Its records start with a LineKey.
    Sources *sources;
} Revision;

// Returns a map with a LinePair for each of the old lines.
Map line_pairs_find(Revision old, Revision new, const Pair *pairs, size_t pair_count);

#endif
