// SPDX-License-Identifier: GPL-2.0-or-later
// The page's member "timeline". Its tables have these columns, with lanes numbered in their order:
//
//   calls      lane, function, start less that of the lane's call before, width, instructions,
//              critical ones
//   stretches  lane, start, end, end of the critical part, wait, reason, the cause's lane plus 1
//   syscalls   lane, time, name
#ifndef ARCGRIND_HTML_TIMELINE_DATA_H
#define ARCGRIND_HTML_TIMELINE_DATA_H

#include "html/embedding.h"
#include "model/timeline.h"

// Writes nothing if the timeline is empty.
void timeline_data_write(Embedding *embedding, const RunFunctions *run, const Timeline *timeline,
                         bool has_arguments);

#endif
