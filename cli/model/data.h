// SPDX-License-Identifier: GPL-2.0-or-later
// A profile's misses by data, from --collect-data. docs/format.md defines the lines.
#ifndef ARCGRIND_MODEL_DATA_H
#define ARCGRIND_MODEL_DATA_H

#include "model/events.h"
#include "model/symbol.h"

#include <stdio.h>

// In a row without a type, this offset stands for all later ones too.
enum { LAST_UNNAMED_OFFSET = 4096 };

// Names that are not known are NULL.
typedef struct {
    uint64_t line, size; // The size is that of the type.
    Name kind;
    Name name; // For the heap, of the function that asked.
    Name file; // Or the object, if the line is 0.
    Name type, type_from;
    Name unused; // A key has no padding, whatever the size of a pointer.
} DataRow;

typedef struct {
    uint64_t row, offset;
} DataPlace;

typedef struct {
    DataPlace place;
    uint64_t size; // 0 if it takes up the rest of the block.
    Name name;
} DataField;

typedef struct {
    DataPlace place;
    uint64_t function;
} DataCostKey;

typedef struct {
    DataCostKey key;
    uint64_t loaded, unused; // Bytes, with --cacheuse.
    uint64_t cost[];
} DataCost;

typedef struct {
    size_t part_count; // That have data.
    uint64_t line_size;
    Map rows, fields, functions, costs;
} DataSet;

DataSet data_new(size_t event_count);
void data_clear(DataSet *data);

// Whether the event is one of those that the rows add up to.
bool data_has_event(Name event);
bool data_row_has_offsets(const DataRow *row);
// Such as "particles", or "make_table (table.c:12)". `spelling` is that of the row's own name.
Name data_row_title(const DataRow *row, Name spelling);

void data_write(FILE *out, const DataSet *data, size_t event_count);

#endif
