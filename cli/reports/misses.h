// SPDX-License-Identifier: GPL-2.0-or-later
// What the simulators found: misses and mispredictions, with their rates.
#ifndef ARCGRIND_REPORTS_MISSES_H
#define ARCGRIND_REPORTS_MISSES_H

#include "model/profile.h"
#include "text/screen.h"

typedef struct {
    const char *caption, *heading; // The heading is NULL for what tables leave out.
    const char *noun;              // What the chances are.
    Metric misses, chances;
} MissRate;

// Those whose events the profile has. Free `items`.
typedef struct {
    MissRate *items;
    size_t count;
} MissRates;

MissRates misses_find(const Events *events);
void misses_print_totals(const MissRates *rates, const uint64_t *totals, const Screen *screen);

void misses_head(List *cells, const MissRates *rates);
void misses_add_cells(List *cells, const MissRates *rates, const uint64_t *costs);

#endif
