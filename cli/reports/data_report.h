// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the rows of `arcgrind data`, the costliest or the most changed first.
#ifndef ARCGRIND_REPORTS_DATA_REPORT_H
#define ARCGRIND_REPORTS_DATA_REPORT_H

#include "reports/data_listing.h"
#include "text/screen.h"

typedef struct {
    DataListing listing;
    const Profile *profiles[DATA_RUNS]; // The base may be NULL.
    Metrics metrics[DATA_RUNS];         // The same ones for each run. The first gives the order.
    uint64_t limit;                     // Of the rows, or 0 for all rows with all their details.
} DataReport;

void data_report_print(const DataReport *report, const Screen *screen);
// `columns` has the events for each run.
void data_report_print_json(const DataReport *report, const Metrics *columns);

#endif
