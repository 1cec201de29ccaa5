// SPDX-License-Identifier: GPL-2.0-or-later
// The core's address space, beyond what its public headers offer.
#ifndef ARCGRIND_CORE_MEMORY_H
#define ARCGRIND_CORE_MEMORY_H

#include "global.h"

// Only for speed, so a refusal is no matter.
void core_prefer_huge_pages(void *start, SizeT size);
// Zeroed memory that can hold code and takes no room until it is used, or NULL. It is never freed.
void *core_map_memory(SizeT size);
// Maps the main thread's stack from `lowest` up, if that and `address` are in the room kept for it.
Bool core_grow_stack(Addr lowest, Addr address);

#endif
