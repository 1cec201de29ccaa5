// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps track of unbounded code that has run: whose it is, and what it takes to be unbounded.
#ifndef ARCGRIND_SYMBOLS_UNBOUNDED_CODE_H
#define ARCGRIND_SYMBOLS_UNBOUNDED_CODE_H

#include "global.h"

struct Function;

// The owner of the superblock at this address, or NULL. A claim holds for as long as the code stays
// the same, however often it is translated or copied.
struct Function *unbounded_owner(Addr address);
void unbounded_set_owner(Range code, struct Function *function);
// Ends the claims that start in the range.
void unbounded_release(Range range);

// A translation jumps freely within the mapping at this address, which is in no object.
void unbounded_rely_on_mapping(Addr address);
// A file is mapped here, which may bring bounded functions. Discards the translations that took
// the range to be unbounded, and returns whether there were any.
Bool unbounded_give_way(Range range);

#endif
