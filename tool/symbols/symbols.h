// SPDX-License-Identifier: GPL-2.0-or-later
// Functions as the profile names them.
#ifndef ARCGRIND_SYMBOLS_SYMBOLS_H
#define ARCGRIND_SYMBOLS_SYMBOLS_H

#include "tool/base/function_rules.h"
#include "tool/base/names.h"

// See nesting.h.
typedef struct {
    Bool are_watching;
    struct Watcher *waiting;
} Watchers;

// Functions that share a name, a file and an object are one Symbol, so that nesting them counts as
// recursion: the variants of a C++ destructor, say, or a function and its inlined instances.
typedef struct Symbol {
    Name *name, *object;
    Name *file;  // NULL until its lines have arrived, which they have whenever a profile is written
    UInt active; // open calls on the running stack
    // Kept by nesting.c.
    UInt inlined_active; // inlined calls that are open there
    Watchers hosts;      // that it is inlined in; they wait for it to be open
    Watchers copies;     // out of line; they wait for it to be open as an inlined call
    struct Function *last_watcher;

    UChar open_call_counting;               // kept by tool/direct
    UInt marked_depth;                      // kept by call_tree.c
    const struct Symbol *earlier_allocator; // kept by allocations.c
    FunctionOptions options;
    struct Symbol *namesake; // the next one with this name and object
} Symbol;

// A new Symbol has the default options. The file may be NULL only if the name is new.
Symbol *symbols_intern(Name *name, Name *file, Name *object);
Bool symbols_has_name(Name *name, Name *object);
UInt symbols_count(void);

#endif
