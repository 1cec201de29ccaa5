// SPDX-License-Identifier: GPL-2.0-or-later
// How VEX is set for each superblock, and the way from its IR to the instrumented IR.
//
// Faults are exact only if VEX keeps every register up to date. Callgrind lets it keep fewer, and
// the optimiser then drops some loads whose values are never used. So with the cache simulator a
// superblock is optimised both ways: one runs, and the other says which of its loads count.
#ifndef ARCGRIND_INSTRUMENT_TRANSLATION_H
#define ARCGRIND_INSTRUMENT_TRANSLATION_H

#include "global.h"
#include "libvex.h"
#include "pub_tool_tooliface.h"
#include "tool/symbols/functions.h"

// These come before the core's options are read, and after.
void translation_set_defaults(void);
void translation_init(void);

// Sets VEX to translate at most so many instructions, or as many as it usually does if that is 0.
void translation_set_for_running(Int instructions);
// Sets VEX's front end to give the IR whose accesses are counted.
void translation_set_for_counting(Addr address);
// The core is about to translate the code at the address.
void translation_prepare(Addr address);
// `origin` is the running function, if there is one. The extents may gain one. `tally` is as for
// instrument_superblock().
IRSB *translation_instrument(IRSB *in, Function *origin, Bool is_redirected,
                             VexGuestExtents *extents, ULong *tally);

#endif
