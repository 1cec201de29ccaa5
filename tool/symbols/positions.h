// SPDX-License-Identifier: GPL-2.0-or-later
// Where an instruction comes from: its file and line and, with --inline-frames, the chain of
// inlined calls around it. Positions outlive the code that they describe.
#ifndef ARCGRIND_SYMBOLS_POSITIONS_H
#define ARCGRIND_SYMBOLS_POSITIONS_H

#include "tool/symbols/symbols.h"

typedef struct Scope Scope;

typedef struct {
    Name *file;
    UInt line;
} SourceLine;

// One inlined call. If its code is spread over f and f.cold, each has a Scope for it.
struct Scope {
    Symbol *symbol;  // the one that its out-of-line copy has, or would have
    Scope *parent;   // NULL if the function's own code makes the call
    Scope *next;     // in the list of its function, where it comes after its parent
    Addr entry;      // as loaded, or 0 if the compiler names none within the call's own code.
    SourceLine call; // in the parent
    UInt first_line; // in the symbol's file
    UInt serial;     // gives scopes an order that repeats from run to run
    UInt place;      // of the positions in it; 0 until there is one
    UInt total;      // kept by inlines.c
};

// Such ranges are in order, and each reaches from its offset to that of the next.
typedef struct {
    UInt offset, line;
    Name *file;
} LineRange;

typedef struct {
    UInt offset;
    Scope *scope; // the innermost, or NULL
} ScopeRange;

// What the debug information says of one stretch of code. sources.c fills it in.
typedef struct {
    Range code;
    Bool has_arrived;
    LineRange *lines;
    ScopeRange *scope_ranges;
    UInt line_count, scope_range_count;
    Scope *scopes; // the first in the list
    UInt place;    // of the positions in no scope; 0 until there is one

    // With --inline-frames: the function that the code at the start belongs to, if that is known.
    SourceLine declaration;
    Name *better_name; // than that of the symbol table, or NULL
    Name *entry_name;  // if the function is entered there, for when it has no symbol; or NULL
} Source;

typedef struct {
    const Source *source; // NULL for code without debug information
    Scope *scope;         // NULL in a function's own code
} Place;

// Small, since every instruction has one. It holds no line, which may not have arrived yet.
typedef struct {
    UInt place, offset;
} Position;

// The source may be NULL.
Position position_in(Source *source, Addr address);
const Place *position_place(Position position);
// These two are for positions whose source has arrived.
SourceLine position_line(Position position);
// Where the function's own code makes the inlined calls around the position, if there are any.
SourceLine position_outermost_line(Position position);

#endif
