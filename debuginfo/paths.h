// SPDX-License-Identifier: GPL-2.0-or-later
// The paths of source files.
#ifndef ARCGRIND_DEBUGINFO_PATHS_H
#define ARCGRIND_DEBUGINFO_PATHS_H

#include "debuginfo/containers.h"

typedef enum {
    SPELLING_CALLGRIND,
    SPELLING_PLAIN, // for path_tidy
    SPELLINGS
} Spelling;

// `name` is libdw's, from a unit of this DWARF version that was compiled in `directory`, which may
// be NULL. The caller frees the result.
char *path_spell(const char *name, const char *directory, unsigned version, Spelling spelling);
// Takes out "." and "..", so that a header has one path whichever unit includes it. `ambiguous`
// remembers where ".." has to stay.
void path_tidy(char *path, Map *ambiguous);

#endif
