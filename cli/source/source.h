// SPDX-License-Identifier: GPL-2.0-or-later
// Finds and reads the source files that a profile names.
#ifndef ARCGRIND_SOURCE_SOURCE_H
#define ARCGRIND_SOURCE_SOURCE_H

#include "base/list.h"

#include <time.h>

typedef struct {
    char *path; // Where it was found, or NULL.
    struct timespec modified;
    List lines; // With tabs expanded.
} Source;

// Looks in each directory for ever shorter tails of the name, and then at the name itself.
Source source_load(const char *name, const List *directories);

// The first of these files that was written before the source, or NULL.
const char *source_find_older(const Source *source, char *const *paths, size_t count);

void source_free(Source *source);

#endif
