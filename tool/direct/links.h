// SPDX-License-Identifier: GPL-2.0-or-later
// Which code stands for which address of the program's, and its retirement when that is discarded.
//
// Code is kept by the page that it starts in. Each such page has a translation in the core's table
// that never runs, so the core says when anything there is discarded. Retired code starts with a
// jump to C, which links it to what then stands for the address.
#ifndef ARCGRIND_DIRECT_LINKS_H
#define ARCGRIND_DIRECT_LINKS_H

#include "tool/direct/gates.h"

// Returns NULL if there is none.
Code *links_find(Addr address, LinkKind kind);
// The code must be five bytes long or more, and have no way in among those but its start.
void links_add(Addr address, LinkKind kind, const Code *code);
void links_retire(Addr address, LinkKind kind);
// A superblock reaches into the next page, at this address.
void links_watch(Addr address);
// Copies from other pages of the same object count on the code at the address.
void links_rely_on(Addr address);

// Fills the hole with the code for the address or, while there is none, with a way to C.
// Returns the record of that exit, or NULL.
Exit *links_fill(Hole hole, Addr address, LinkKind kind);

// The core has dropped the translation that has this key.
void links_discard(Addr key);
void links_forget_all(void);

#endif
