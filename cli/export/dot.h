// SPDX-License-Identifier: GPL-2.0-or-later
// Writes the costly part of a call graph for Graphviz.
#ifndef ARCGRIND_EXPORT_DOT_H
#define ARCGRIND_EXPORT_DOT_H

#include "reports/ranking.h"

// The nodes are the ranking's entries. Arcs between them are drawn unless their share of the total
// is below the threshold; recursive ones, which add no cost, are always drawn.
void dot_write(FILE *out, const Ranking *ranking, Percent arc_threshold);

#endif
