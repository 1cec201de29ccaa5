// SPDX-License-Identifier: GPL-2.0-or-later
// Which function an address belongs to.
//
// A bounded function has a known extent, from a symbol, a frame description or the PLT, which
// holds for as long as its object is loaded. All other code is unbounded: an unbounded function
// starts where a call or the perf map says, and owns the blocks that are first reached from it.
#ifndef ARCGRIND_SYMBOLS_FUNCTIONS_H
#define ARCGRIND_SYMBOLS_FUNCTIONS_H

#include "tool/base/keyed_table.h"
#include "tool/base/options.h"
#include "tool/symbols/objects.h"
#include "tool/symbols/positions.h"

typedef struct Function {
    Range range; // only the start, if it is unbounded
    Object *object;
    Symbol *symbol;
    SourceLine first_line; // in the symbol's file, and known when that is
    Scope *scopes;         // the first of all the calls that are inlined in it, run or not

    struct Block *blocks;           // kept by blocks.c
    struct BlockIndex *block_index; // kept by block_index.c
    struct Shortcuts *shortcuts;    // kept by tool/direct
    // Kept by counters.c: every array has `capacity` counters, of which `slots` are in use.
    struct ListLink *counters;
    UInt slots, capacity;
    // Kept by nesting.c.
    Symbol **watched;
    UInt watched_count;
    Bool is_watching;
    Bool has_debts; // kept by inlines.c

    Bool is_unbounded, is_stub, has_name;
    UInt chain_place; // kept by callstack.c
} Function;

// A stretch of code that is one bounded function, or else is all unbounded.
typedef struct {
    Range range;
    Object *object;
    Function *function; // NULL if it is unbounded
    Source *source;     // or NULL
} Region;

static inline Bool function_is_skipped_stub(const Function *function)
{
    return function->is_stub && function->symbol->options.is_skipped;
}

Region functions_region_at(Addr address);
Position position_at(Addr address);
Function *functions_called_at(Addr address);
// Where a jump or a return from `origin`, which may be NULL, leads.
Function *functions_reached_at(Addr address, Function *origin);
// Whether the code at the address can be part of an activation of the function.
Bool function_may_hold(const Function *function, Addr address);

// Chooses the owner of unbounded code that is about to run, which holds until the code changes.
Function *functions_claim(Range code, Function *origin);

// Forgets the objects with code in the range, and returns whether there were any.
Bool functions_unmap(Range range);
// Gives functions the files, the lines and the names that were not known when they first ran.
// It must come before a profile is written.
void functions_complete(void);
UInt functions_count(void);

#endif
