// SPDX-License-Identifier: GPL-2.0-or-later
// What the debug information says of a variable, or of the block that a call returns.
#ifndef ARCGRIND_SYMBOLS_DATA_SHAPES_H
#define ARCGRIND_SYMBOLS_DATA_SHAPES_H

#include "tool/symbols/objects.h"
#include "tool/symbols/positions.h"

typedef struct {
    SizeT offset, size;
    SizeT stride; // of an array of structs, which has no name
    Name *name;
} Field;

// The type of an element. An array within it has the fields of its own first element.
typedef struct {
    Name *name;
    SizeT size;
    Bool is_open_ended; // its last field takes up the rest of the block
    UInt array_count, field_count;
    Field *arrays; // in order, each before those within it
    Field *fields; // in order, and apart
    // What data_shapes_field_at() returns for the first bytes.
    SizeT known_bytes;
    UShort *field_offsets;
} Layout;

typedef struct {
    Range range;          // of a variable, or of the gap between two
    Name *name;           // of the variable; for a block, what has given its type away
    SourceLine line;      // of a variable, with no file if it is unknown
    const Layout *layout; // NULL if the type is unknown; equal types mostly share one
    UInt flags;           // as in protocol.h
} Shape;

// Each asks the helper, so the caller keeps the result.
Shape data_shapes_of_variable(const Object *object, Addr address);
Shape data_shapes_of_result(const Object *object, Addr after_call, Bool is_tail_call);

// The offset of the field that holds a byte of an element, or else of that byte.
SizeT data_shapes_field_at(const Layout *layout, SizeT offset);

#endif
