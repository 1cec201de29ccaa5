// SPDX-License-Identifier: GPL-2.0-or-later
// A function as a profile names it.
#ifndef ARCGRIND_MODEL_SYMBOL_H
#define ARCGRIND_MODEL_SYMBOL_H

#include "base/names.h"

#include <stdbool.h>

#define UNKNOWN_NAME "???"

typedef struct {
    Name name;
    Name file;
    Name object;
} Symbol;

typedef struct {
    uint64_t count;
    bool is_estimate; // Some of the calls were inlined.
} Calls;

void calls_add(Calls *sum, Calls calls);

// Orders by name, then file, then object.
int symbol_compare(const Symbol *a, const Symbol *b);

// A file's name, with its directory if many have that name: iter/mod.rs, or serde/src/lib.rs.
const char *symbol_short_path(const char *path);

// Where a function is from, in a word: its file, or else its object. NULL if neither is known.
const char *symbol_place(const Symbol *symbol);

#endif
