// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-data: counts each data miss by the field that it touched and the function that ran.
#ifndef ARCGRIND_RUNTIME_DATA_MISSES_H
#define ARCGRIND_RUNTIME_DATA_MISSES_H

#include "tool/model/contexts.h"
#include "tool/runtime/data_rows.h"

enum { MISS_LEVELS = 3 }; // L1, LL, and LL with a write-back

typedef struct DataCell {
    KeyedHeader header;
    struct DataCellKey {
        DataPlace place;
        const struct DataUser *user;
    } key;
    Bool is_used;
    ULong misses[2][MISS_LEVELS];     // of reads, and of writes
    ULong loaded_bytes, unused_bytes; // with --cacheuse, of the lines that have left D1
    struct DataCell *next_used;
} DataCell;

typedef struct {
    const Context *context; // which is not idle
    const Probe *probe;     // of data
    DataPlace place;
    UInt levels; // that it has missed, as the simulator has returned them
} DataMiss;

void data_misses_add(const DataMiss *misses, UInt count);
// For --cacheuse, which charges a line long after its miss.
DataCell *data_misses_cell(const Context *context, const Probe *probe, DataPlace place);
void data_misses_note_use(DataCell *cell, UInt loaded_bytes, UInt unused_bytes);

// The first of the cells that the thread, which has the profile now, has used since its last part.
const DataCell *data_misses_of(const ThreadProfile *profile);
const Symbol *data_misses_function(const DataCell *cell);
void data_misses_clear(const ThreadProfile *profile);
// The same, but NULL stands for every thread.
void data_misses_clear_all(const ThreadProfile *only);

#endif
