// SPDX-License-Identifier: GPL-2.0-or-later
// The functions at whose entry --collect-alloc counts a request, and where they have its size.
#ifndef ARCGRIND_BASE_ALLOCATORS_H
#define ARCGRIND_BASE_ALLOCATORS_H

#include "global.h"

enum { ALLOCATOR_ARGUMENTS = 4 };

// Which of its arguments are what. They are numbered from 1, and 0 stands for none.
typedef struct {
    UChar size;
    UChar count;  // multiplies the size
    UChar block;  // is resized, or only freed if no bytes are asked for
    UChar string; // is copied, and the size is then the most bytes to take of it
    UChar result; // points to where the block is stored; the function then returns 0 for success
} Allocator;

static inline Bool allocators_only_frees(const Allocator *allocator)
{
    return !allocator->size && !allocator->string;
}

// Takes a demangled name. Returns NULL if it is no allocator's.
const Allocator *allocators_find(const HChar *name);
// The same for the functions that free a block.
const Allocator *allocators_find_freeing(const HChar *name);
// Whether it is C++'s or Rust's, whose body can be the program's own.
Bool allocators_is_replaceable(const HChar *name);

#endif
