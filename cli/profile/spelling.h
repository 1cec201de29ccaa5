// SPDX-License-Identifier: GPL-2.0-or-later
// What can be read from the spelling of a function's name, in C, C++, Rust or a scripting language.
#ifndef ARCGRIND_PROFILE_SPELLING_H
#define ARCGRIND_PROFILE_SPELLING_H

#include "base/names.h"

#include <stdbool.h>

// The function that a context such as f'2'main belongs to.
Name spelling_function(Name context);

// Whether the context is an inner level of a recursion, as f'2 is.
bool spelling_is_inner(Name context, Name function);

// The name without what differs from one build to the next: the suffixes of a compiler's clones
// (.isra.0, .cold), a Rust hash and a symbol version.
Name spelling_across_builds(Name function);

// Whether a user who types `pattern` means this function: its whole name, its name without
// parameters or suffixes, or a shell pattern for either.
bool spelling_matches(const char *pattern, Name function);

// Fits a name into `width` characters, giving up template arguments first, then parameters, then
// the beginning. Returns a string to free.
char *spelling_shorten(const char *name, size_t width);

#endif
