// SPDX-License-Identifier: GPL-2.0-or-later
// The IR that feeds a block's probes to the simulators. A block whose accesses all hit L1 stays
// inline, and has one branch:
//
//     for each access: differences |= slots[line % FIRST_LEVEL_SLOTS].start ^ address;
//     if (differences >= line size) simulators_access(block);
//     for each access: slots[line % FIRST_LEVEL_SLOTS].used_at = ++now;
//
// The helper simulates the whole block with the same times, so the stores then change nothing.
#ifndef ARCGRIND_INSTRUMENT_SIMULATOR_IR_H
#define ARCGRIND_INSTRUMENT_SIMULATOR_IR_H

#include "tool/instrument/outline.h"

// `simulator_offset` is where the guest state holds the address of `simulator`.
void simulator_ir_add(IRSB *out, const Run *run, Int simulator_offset);

#endif
