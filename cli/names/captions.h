// SPDX-License-Identifier: GPL-2.0-or-later
// What stands for a function where there is no room for its name, as in a frame of a flame graph.
// A name loses its arguments first, and then its scopes from the outside in. No two functions have
// a caption in common: where they would, words that tell them apart follow, as in "sort ‹long›".
#ifndef ARCGRIND_NAMES_CAPTIONS_H
#define ARCGRIND_NAMES_CAPTIONS_H

#include "base/list.h"
#include "base/names.h"

#define CAPTION_MARK_START " \u2039"
#define CAPTION_MARK_END "\u203a"
#define CAPTION_MARK_SEPARATOR " "

typedef struct {
    Name name, file, object;
    List captions; // From the longest to the shortest. There is at least one.
} Captioned;

// Fills in `captions`, which the caller frees.
void captions_make(Captioned *functions, size_t count);

// A brief name without its empty or elided arguments. Rust's <a::Type<T> as b::Trait>::f becomes
// a::Type::f, and an address loses its leading zeros.
Name captions_bare(Name brief);

#endif
