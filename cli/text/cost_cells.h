// SPDX-License-Identifier: GPL-2.0-or-later
// The cells of a table for the events that -e lists. The first event also gets its share of the
// total, and with only one, the headings do not name it.
#ifndef ARCGRIND_TEXT_COST_CELLS_H
#define ARCGRIND_TEXT_COST_CELLS_H

#include "model/events.h"

// Adds "Ir TITLE", "%", "Dr TITLE" and so on; or TITLE and "%".
void cost_cells_head(List *cells, const Metrics *metrics, const char *title, bool has_share);

// `totals` is NULL for no share.
void cost_cells_add(List *cells, const Metrics *metrics, const uint64_t *costs,
                    const uint64_t *totals);

// The same, but the cells of a cost of zero stay empty. `costs` may be NULL, for all of them.
void cost_cells_add_sparse(List *cells, const Metrics *metrics, const uint64_t *costs,
                           const uint64_t *totals);

#endif
