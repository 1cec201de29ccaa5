// SPDX-License-Identifier: GPL-2.0-or-later
// The names that CPython and V8 give a script's functions in a perf map:
//
//     py::Parser.term:/app/parser.py
//     JS:*compare /app/version.js:26:15
//
// V8 compiles a function several times, in tiers, and marks each with a sign such as * or ~.
#ifndef ARCGRIND_NAMES_SCRIPT_NAMES_H
#define ARCGRIND_NAMES_SCRIPT_NAMES_H

#include "base/names.h"

#include <stdbool.h>

// For the code of a file outside its functions, and for a function without a name.
#define MODULE_NAME "<module>"
#define ANONYMOUS_NAME "{anonymous}"

typedef struct {
    Name function, file;
    uint64_t line; // 0 for Python, whose map has none.
    bool has_tiers;
    const char *context; // What follows in the name of a context, such as '2.
} ScriptName;

// Returns false for any other name.
bool script_names_split(const char *name, ScriptName *split);

// Whether V8's map calls some of the engine's own code so.
bool script_names_is_engine(const char *name);

#endif
