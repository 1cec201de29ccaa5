// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps VEX's limits from ending the run.
//
// VEX has fixed amounts of memory, spill slots and room for code. A row of gathers or masked stores
// comes close to them even without a tool, and no estimate from the IR is safe. So a translation
// that fails is made again from fewer instructions, and all others stay as Callgrind has them. The
// core has no hook for that, so the linker diverts its call of LibVEX_Translate() to here.
#ifndef ARCGRIND_INSTRUMENT_VEX_LIMITS_H
#define ARCGRIND_INSTRUMENT_VEX_LIMITS_H

#include "global.h"

// Returns False if the work does, or if VEX gives up in it. What VEX has said is then dropped.
Bool vex_attempt(Bool (*work)(void *closure), void *closure);

#endif
