// SPDX-License-Identifier: GPL-2.0-or-later
// A write-back LRU cache that keeps each set in order of use. It has so many sets that most hits
// are in one of the first ways.
#ifndef ARCGRIND_SIM_LASTLEVEL_H
#define ARCGRIND_SIM_LASTLEVEL_H

#include "tool/base/cache_geometry.h"

enum { WAYS_AT_ONCE = 8 };

typedef struct {
    void *memory;
    UWord *entries; // (line + 1) * 2 + whether it is dirty, most recently used first; 0 is empty
    UWord way_count, set_mask;
    UInt line_bits;
} LastLevel;

typedef enum { LAST_LEVEL_HIT, LAST_LEVEL_MISS, LAST_LEVEL_DIRTY_MISS } LastLevelResult;

// The cache must be zeroed or have been initialised before.
void last_level_init(LastLevel *cache, CacheGeometry geometry);

static inline UWord *last_level_set(const LastLevel *cache, UWord line)
{
    return &cache->entries[(line & cache->set_mask) * cache->way_count];
}

// Each entry that it passes moves back by one way.
ALWAYS_INLINE LastLevelResult last_level_touch(LastLevel *cache, UWord line, Bool dirties)
{
    enum { DIRTY = 1 };
    UWord *set = last_level_set(cache, line), *way = set, *end = set + cache->way_count;
    UWord wanted = 2 * (line + 1), passed = *way;
    while ((passed ^ wanted) > DIRTY && ++way < end) {
        UWord next = *way;
        *way = passed;
        passed = next;
    }
    *set = (way < end ? passed : wanted) | dirties;
    return way < end ? LAST_LEVEL_HIT : passed & DIRTY ? LAST_LEVEL_DIRTY_MISS : LAST_LEVEL_MISS;
}

// The same for a cache with at least WAYS_AT_ONCE ways, and no dirty line. Data is found in any of
// those, and the host cannot predict which, so they are moved without a branch.
ALWAYS_INLINE LastLevelResult last_level_touch_data(LastLevel *cache, UWord line)
{
    UWord *set = last_level_set(cache, line), wanted = 2 * (line + 1), passed = wanted;
    UWord sought = wanted; // or 0 once it has been found
#pragma GCC unroll 8
    for (UInt way = 0; way < WAYS_AT_ONCE; way++) {
        UWord entry = set[way];
        set[way] = sought ? passed : entry;
        sought = entry == sought ? 0 : sought;
        __asm__("" : "+r"(sought));
        passed = entry;
    }
    for (UInt way = WAYS_AT_ONCE; sought && way < cache->way_count; way++) {
        UWord entry = set[way];
        set[way] = passed;
        sought = entry == sought ? 0 : sought;
        passed = entry;
    }
    return sought ? LAST_LEVEL_MISS : LAST_LEVEL_HIT;
}

// An access of up to two lines has the worse of their results.
ALWAYS_INLINE LastLevelResult last_level_access(LastLevel *cache, Addr address, UInt size,
                                                Bool dirties)
{
    UWord first = address >> cache->line_bits, last = (address + size - 1) >> cache->line_bits;
    LastLevelResult result = last_level_touch(cache, first, dirties);
    if (UNLIKELY(last != first)) {
        LastLevelResult second = last_level_touch(cache, last, dirties);
        result = MAX(result, second);
    }
    return result;
}

#endif
