// SPDX-License-Identifier: GPL-2.0-or-later
// Adds what a path has counted in a twin of its context to the path's node, and to the nodes of the
// inlined calls below it.
#ifndef ARCGRIND_CONTROL_PATH_COSTS_H
#define ARCGRIND_CONTROL_PATH_COSTS_H

#include "tool/model/contexts.h"

// For path_contexts_listen().
void path_costs_add(const Context *twin, const Block *const *blocks_run);

#endif
