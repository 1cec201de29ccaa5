// SPDX-License-Identifier: GPL-2.0-or-later
// Python's perf map has no lines, so the definition of each function is looked up in its source.
#ifndef ARCGRIND_SOURCE_DEFINITIONS_H
#define ARCGRIND_SOURCE_DEFINITIONS_H

#include "source/sources.h"

// Moves the costs and the calls of each such function from line 0 to the line of its `def`. Those
// that are not found, such as lambdas, stay.
void definitions_place(Profile *profile, Sources *sources);

#endif
