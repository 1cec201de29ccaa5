// SPDX-License-Identifier: GPL-2.0-or-later
// A write-back LRU cache that keeps each set in order of use.
#ifndef ARCGRIND_SIM_LASTLEVEL_H
#define ARCGRIND_SIM_LASTLEVEL_H

#include "sim/geometry.h"

typedef struct {
    UWord *entries; // line * 2 + whether it is dirty, most recently used first
    UInt way_count, line_bits;
    UWord set_mask;
} LastLevel;

typedef enum { LAST_LEVEL_HIT, LAST_LEVEL_MISS, LAST_LEVEL_DIRTY_MISS } LastLevelResult;

// The cache must be zeroed or have been initialised before.
void last_level_init(LastLevel *cache, CacheGeometry geometry);
// An access of up to two lines has the worse of their results.
LastLevelResult last_level_access(LastLevel *cache, Addr address, UInt size, Bool dirties);

// The sets are too many for the host's own caches, so it pays to ask for one early.
static inline void last_level_prepare(const LastLevel *cache, Addr address)
{
    const UWord *set =
        &cache->entries[((address >> cache->line_bits) & cache->set_mask) * cache->way_count];
    __builtin_prefetch(set);
    __builtin_prefetch(set + cache->way_count / 2);
    __builtin_prefetch(set + cache->way_count - 1);
}

#endif
