// SPDX-License-Identifier: GPL-2.0-or-later
// Writes named costs as the JSON of the services that keep a history of benchmarks.
#ifndef ARCGRIND_EXPORT_HISTORY_H
#define ARCGRIND_EXPORT_HISTORY_H

#include "model/events.h"

typedef enum { HISTORY_GITHUB, HISTORY_BENCHER, HISTORY_BENCHER_V0 } HistoryFormat;

typedef struct {
    const Metrics *metrics;
    Map series;
} History;

History history_new(const Metrics *metrics);

// A service knows a series by its name alone, so namesakes are summed.
void history_add(History *history, Name name, const uint64_t *costs);

// Frees the history.
void history_print(History *history, HistoryFormat format);

#endif
