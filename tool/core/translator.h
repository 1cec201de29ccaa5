// SPDX-License-Identifier: GPL-2.0-or-later
// VEX and the core's table of translations, beyond what their public headers offer.
#ifndef ARCGRIND_CORE_TRANSLATOR_H
#define ARCGRIND_CORE_TRANSLATOR_H

#include "global.h"

// The public function works only in client requests. This one is also safe where the core itself
// discards: in the hooks for mapping and unmapping, and when generated code has just stopped.
void core_discard_translations(Range range);

// What VEX calls when it cannot go on, which must not return, and what it prints with.
typedef struct {
    __attribute__((noreturn)) void (*fail)(void);
    void (*log)(const HChar *text, SizeT size);
} VexHandlers;

// Returns those that were in use.
VexHandlers core_swap_vex_handlers(VexHandlers handlers);
// The most instructions in a superblock. VEX reads the core's option only once.
void core_set_superblock_length(Int instructions);

#endif
