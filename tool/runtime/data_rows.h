// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-data: what lies at an address, as the row of `arcgrind data` and an offset in it.
#ifndef ARCGRIND_RUNTIME_DATA_ROWS_H
#define ARCGRIND_RUNTIME_DATA_ROWS_H

#include "tool/base/keyed_table.h"
#include "tool/symbols/data_shapes.h"

typedef enum { DATA_VARIABLE, DATA_HEAP, DATA_STACK, DATA_FILE, DATA_OTHER, DATA_KINDS } DataKind;

// Where the type is unknown, all offsets from this one on count as one.
enum { LAST_UNNAMED_OFFSET = 4096 };

typedef struct {
    UWord kind;
    Name *name; // of a heap row: the function that asked
    Name *file; // or the object, if there is no line; or NULL
    UWord line;
    const Layout *layout; // or NULL
    Name *evidence;       // for the type of a heap row, or NULL
} DataRowKey;

typedef struct DataRow {
    KeyedHeader header;
    DataRowKey key;
    struct DataRow *untyped; // for the blocks whose size does not fit the type; NULL until needed
    UInt serial;
} DataRow;

typedef struct {
    DataRow *row;
    SizeT offset; // of a field
} DataPlace;

DataPlace data_rows_at(Addr address);
void data_rows_begin_thread(ThreadId tid, UInt number);
// After any change to the mappings.
void data_rows_forget_pages(void);

#endif
