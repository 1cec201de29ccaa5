// SPDX-License-Identifier: GPL-2.0-or-later
// Counts a request and follows its block while all frames stay light. To complete them at each
// allocation would send the return of every caller through C.
#ifndef ARCGRIND_DIRECT_LIGHT_ALLOCATIONS_H
#define ARCGRIND_DIRECT_LIGHT_ALLOCATIONS_H

#include "tool/model/blocks.h"

void light_allocations_init(void);
// For the end of an allocator's first block. Returns False if that needs a visit to C instead.
Bool light_allocations_emit(const Probe *probe);

#endif
