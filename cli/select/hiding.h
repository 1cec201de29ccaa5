// SPDX-License-Identifier: GPL-2.0-or-later
// Which functions --hide names.
#ifndef ARCGRIND_SELECT_HIDING_H
#define ARCGRIND_SELECT_HIDING_H

#include "base/list.h"
#include "model/symbol.h"

// The pattern for the code of the compiler's and the system's libraries.
#define SYSTEM_PATTERN "system"
// The pattern for the interpreter of a script.
#define RUNTIME_PATTERN "runtime"

// Starts zeroed, and the option adds to `patterns`.
typedef struct {
    List patterns;
    Map spared;                 // Symbols that stay, whatever the patterns say.
    bool *has_matched;          // For each pattern, once anything has been asked.
    const char *still_shown_in; // A file in which hidden functions had to stay, or NULL.
    const char *unsure_in;      // One in which an interpreter's cost may have gone astray, or NULL.
} Hiding;

bool hiding_is_system_file(const char *path);
bool hiding_is_system(const Symbol *symbol);
bool hiding_covers(Hiding *hiding, const Symbol *symbol);

// Warns of what could not be hidden, and frees the patterns.
void hiding_finish(Hiding *hiding);

#endif
