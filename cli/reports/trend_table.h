// SPDX-License-Identifier: GPL-2.0-or-later
// Prints a trend: a row for each benchmark, and then each step with the functions behind it.
#ifndef ARCGRIND_REPORTS_TREND_TABLE_H
#define ARCGRIND_REPORTS_TREND_TABLE_H

#include "gate/trend.h"
#include "text/screen.h"

void trend_table_print(const Trend *trend, const Screen *screen);
void trend_table_print_json(const Trend *trend);

// The headings and the figures of the table of a step's causes, whose captions are the functions.
#define TREND_CAUSE_HEADINGS "Old self", "New self", "Change", "%", "Function"
List trend_table_cause_cells(const Cause *cause);

// Such as "at r8, after r7: 1,000 -> 1,300 (+300, +30.00%)". Free the string.
char *trend_table_describe_step(const Trend *trend, const Step *step);

#endif
