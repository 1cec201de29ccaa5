// SPDX-License-Identifier: GPL-2.0-or-later
// Adds the counting to a superblock. An ordinary block gains two inline additions:
//
//     counters[slot] += 1;  clock += instructions;
//
// They follow the block's instructions, so a fault never charges what did not run. Only a block
// that may leave its function calls a helper.
#ifndef ARCGRIND_INSTRUMENT_INSTRUMENT_H
#define ARCGRIND_INSTRUMENT_INSTRUMENT_H

#include "pub_tool_tooliface.h"
#include "tool/instrument/outline.h"

// The instructions that run are also added to `*tally`, unless that is NULL.
IRSB *instrument_superblock(const IRSB *in, const Outline *outline, ULong *tally);

#endif
