// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the cycles of a call graph: its strongly connected components.
#ifndef ARCGRIND_MODEL_CYCLES_H
#define ARCGRIND_MODEL_CYCLES_H

#include "base/map.h"

// `arcs` has records that start with an ArcKey. Returns, for each node, the number of one node that
// stands for its cycle; a node in no cycle stands for itself. Free the array.
uint32_t *cycles_find(size_t node_count, const Map *arcs);

#endif
