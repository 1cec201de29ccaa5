// SPDX-License-Identifier: GPL-2.0-or-later
// Multiplies a context's counters out into the lines of its profile: self costs, jumps and calls,
// merged by position and in the order in which they are written.
#ifndef ARCGRIND_ROWS_H
#define ARCGRIND_ROWS_H

#include "arcs.h"

// Only as fine as the options ask: the line or the address may be 0 throughout.
typedef struct {
    Scope *scope;
    Name *file;
    Addr address; // in the object's file
    UInt line;
} Spot;

typedef enum { ROW_SELF, ROW_JUMP, ROW_BRANCH, ROW_CALL } RowKind;

typedef struct {
    Spot at, target;
    RowKind kind;
    Name *callee, *callee_object; // a jump has a callee only if it leaves its function
    ULong count, executed;        // a branch is taken `count` times out of `executed`
    ULong cost[];
} Row;

// An array of Row *, valid until the next call. The context's ledger must be folded.
XArray *rows_of(const Context *context);

// For inlines.c, while the rows are being gathered. The result's counts and cost start at zero,
// and it moves at the next rows_add().
Row *rows_add(const Row *identity);
Word rows_count(void);
const Row *rows_at(Word index);
Spot rows_spot(Position position, Addr address_in_file);

#endif
