// SPDX-License-Identifier: GPL-2.0-or-later
// The rows of `arcgrind data`, each with its fields and the functions that miss on it, in one run
// or beside those of a base.
#ifndef ARCGRIND_REPORTS_DATA_LISTING_H
#define ARCGRIND_REPORTS_DATA_LISTING_H

#include "model/profile.h"

enum { DATA_NEW, DATA_BASE, DATA_RUNS };

typedef struct {
    uint64_t *cost[DATA_RUNS]; // Each with its own run's events.
    uint64_t loaded, unused;   // In the new run.
} DataSums;

// A field or a function.
typedef struct {
    struct {
        uint64_t offset; // 0 if there is a name, since a field may have moved.
        Symbol symbol;   // A field has only a name, or not even that.
        Name unused;     // A key has no padding.
    } key;
    uint64_t offset, size;
    bool is_in_new;
    DataSums sums;
} DataItem;

typedef struct {
    DataRow row; // As in the new run, if it is there.
    bool is_paired;
    DataSums sums;
    Map fields, functions; // Of DataItem.
} DataEntry;

// Starts zeroed.
typedef struct {
    DataEntry *entries;
    size_t count;
    DataSums totals;
} DataListing;

// The new run comes first. `is_wanted` says for each function of the profile's data whether it
// counts, and may be NULL.
void data_listing_add(DataListing *listing, const Profile *profile, size_t run,
                      const bool *is_wanted);
void data_listing_free(DataListing *listing);

// In one run, which may have nothing there.
uint64_t data_sums_value(const DataSums *sums, size_t run, const Metric *metric);

#endif
