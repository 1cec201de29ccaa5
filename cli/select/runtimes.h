// SPDX-License-Identifier: GPL-2.0-or-later
// Tells the code of CPython and node from that of the scripts and extensions that they run.
#ifndef ARCGRIND_SELECT_RUNTIMES_H
#define ARCGRIND_SELECT_RUNTIMES_H

#include "model/symbol.h"

typedef enum { RUNTIME_NONE, RUNTIME_PYTHON, RUNTIME_NODE } Runtime;

// The file names of the interpreters, in patterns that both the shell and the tool understand.
typedef struct {
    const char *pattern;
    Runtime runtime;
} RuntimeObject;

// Ends with a zeroed entry.
extern const RuntimeObject runtime_objects[];

Runtime runtimes_of_object(const char *path);

// Whether it is an interpreter's code, or that of the C and C++ libraries beneath it.
bool runtimes_own(const Symbol *symbol);

// Whether it is a function of a script: one that has a source file, but is in no object.
bool runtimes_is_script(const Symbol *symbol);

#endif
