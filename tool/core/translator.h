// SPDX-License-Identifier: GPL-2.0-or-later
// VEX and the core's table of translations, beyond what their public headers offer.
#ifndef ARCGRIND_CORE_TRANSLATOR_H
#define ARCGRIND_CORE_TRANSLATOR_H

#include "global.h"
#include "libvex.h"

// The public function works only in client requests. This one is also safe where the core itself
// discards: in the hooks for mapping and unmapping, and when generated code has just stopped.
void core_discard_translations(Range range);
// Whether the core runs other code in place of that at the address.
Bool core_redirects(Addr address);

// The values of --smc-check, in the core's order.
typedef enum { CHECK_NO_CODE, CHECK_STACK, CHECK_ALL_CODE, CHECK_ALL_BUT_FILES } CodeChecks;
// Which translations check their code for changes. Returns the setting that it replaces.
CodeChecks core_swap_code_checks(CodeChecks checks);

// What VEX calls when it cannot go on, which must not return, and what it prints with.
typedef struct {
    __attribute__((noreturn)) void (*fail)(void);
    void (*log)(const HChar *text, SizeT size);
} VexHandlers;

// Returns those that were in use.
VexHandlers core_swap_vex_handlers(VexHandlers handlers);
// What VEX works with. It copies the core's options here once, before the first translation.
VexControl *core_vex_settings(void);
// Runs VEX's optimiser on flat IR. The result keeps the numbers of the temporaries.
IRSB *core_optimise(IRSB *in, Addr address, VexRegisterUpdates updates);

#endif
