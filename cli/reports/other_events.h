// SPDX-License-Identifier: GPL-2.0-or-later
// The events that an option of the tool adds, but that the table of functions has no column for.
#ifndef ARCGRIND_REPORTS_OTHER_EVENTS_H
#define ARCGRIND_REPORTS_OTHER_EVENTS_H

#include "model/graph.h"
#include "text/screen.h"

// Prints a short table for each such option: the totals, and the functions with the most self cost.
void other_events_print(const Graph *graph, const Screen *screen);

// The first event and all of these that were recorded, for a table that has the room.
Metrics other_events_with_first(const Events *events);

#endif
