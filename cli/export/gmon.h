// SPDX-License-Identifier: GPL-2.0-or-later
// Writes a gmon.out for gprof: a histogram of cost by address, and the counts of calls. gprof knows
// only one executable, so only one object's code is written.
#ifndef ARCGRIND_EXPORT_GMON_H
#define ARCGRIND_EXPORT_GMON_H

#include "model/graph.h"

// The profile must have kept instruction positions. `object` is a path or a base name, or NULL for
// the program itself.
void gmon_export(const char *path, const Graph *graph, const Metric *metric, const char *object);

#endif
