// SPDX-License-Identifier: GPL-2.0-or-later
// A copy of a profile's costs in a few bytes for each count, which lets another thread use the
// profile's contexts and arcs until the costs are written.
#ifndef ARCGRIND_MODEL_PACKED_COSTS_H
#define ARCGRIND_MODEL_PACKED_COSTS_H

#include "tool/model/arcs.h"

typedef struct PackedCosts PackedCosts;

// The profile's twins must have been gathered.
PackedCosts *costs_pack(const ThreadProfile *profile);
// Adds the costs to the profile that they came from, and frees the copy.
void costs_unpack(PackedCosts *packed);

#endif
