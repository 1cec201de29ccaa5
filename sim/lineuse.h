// SPDX-License-Identifier: GPL-2.0-or-later
// LRU caches that also measure how often, and how much of, each line is used between its load
// and its eviction. The result is reported for the access that loaded the line.
#ifndef ARCGRIND_SIM_LINEUSE_H
#define ARCGRIND_SIM_LINEUSE_H

#include "sim/hierarchy.h"

// Whoever made an access. The simulator only hands it back.
typedef struct {
    void *owner;
    const void *access;
} Loader;

// `level` is 0 for I1 and D1, and 1 for LL. `access_cost` is 1000 / the number of uses.
typedef void EvictionListener(Loader loader, UInt level, UInt access_cost, UInt unused_bytes);

typedef struct {
    struct UsedLine *lines;
    struct UsedWay *ways; // each set in order of use
    UInt line_count, way_count, line_bits;
    UWord set_mask;
} UseCache;

typedef struct {
    UseCache i1, d1, ll;
    EvictionListener *listener;
} LineUse;

// Empties the caches. `use` must be zeroed or have been initialised before.
void line_use_init(LineUse *use, HierarchyOptions settings, EvictionListener *listener);
// Returns 0 for a hit, 1 for an L1 miss and 2 for an LL miss. `size` is at most a line.
UInt line_use_access(LineUse *use, AccessKind kind, Addr address, UInt size, Loader loader);
// Reports every line that is still cached, as if it were evicted now.
void line_use_flush(LineUse *use);

#endif
