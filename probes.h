// SPDX-License-Identifier: GPL-2.0-or-later
// The IR that feeds a block's probes to the simulators. An L1 hit stays inline:
//
//     slot = &slots[line % FIRST_LEVEL_SLOTS];
//     if (slot->line != line) simulators_access(probe, address);
//     slot->used_at = now;
#ifndef ARCGRIND_PROBES_H
#define ARCGRIND_PROBES_H

#include "survey.h"

void probes_instrument(IRSB *out, const Block *block, const ProbeInput *inputs);

#endif
