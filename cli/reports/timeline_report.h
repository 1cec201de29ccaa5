// SPDX-License-Identifier: GPL-2.0-or-later
// What `arcgrind timeline` prints: the bounds on the speed-up, and what sets them.
#ifndef ARCGRIND_REPORTS_TIMELINE_REPORT_H
#define ARCGRIND_REPORTS_TIMELINE_REPORT_H

#include "base/list.h"
#include "model/layout.h"
#include "text/screen.h"

// What the model cannot see, in whole sentences.
extern const char timeline_caveat[];

// Each table has at most `limit` rows, unless that is 0.
void timeline_report_print(const Layout *layout, uint64_t limit, const Screen *screen);
void timeline_report_json(const Layout *layout, FILE *out);

// Reasons to doubt this run's figures, one to a string.
List timeline_report_doubts(const Layout *layout);
// Prints those as warnings.
void timeline_report_warn(const Layout *layout);

#endif
