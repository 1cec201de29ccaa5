// SPDX-License-Identifier: GPL-2.0-or-later
#include "sim/lastlevel.h"

enum { DIRTY = 1 };

void last_level_init(LastLevel *cache, CacheGeometry geometry)
{
    VG_(free)(cache->entries);
    // An empty way holds line 0, which no program maps.
    *cache = (LastLevel){
        VG_(calloc)("arcgrind.lastlevel", geometry.size / geometry.line_size, sizeof(UWord)),
        geometry.ways, geometry_line_bits(geometry), geometry_sets(geometry) - 1};
}

// Shifts the entries back as it searches, so that one pass makes room at the front.
static inline LastLevelResult touch(LastLevel *cache, UWord line, Bool dirties)
{
    UWord *set = &cache->entries[(line & cache->set_mask) * cache->way_count];
    UWord carried = line << 1 | dirties;
    for (UInt way = 0; way < cache->way_count; way++) {
        UWord entry = set[way];
        set[way] = carried;
        if (entry >> 1 == line) {
            set[0] |= entry & DIRTY;
            return LAST_LEVEL_HIT;
        }
        carried = entry;
    }
    return carried & DIRTY ? LAST_LEVEL_DIRTY_MISS : LAST_LEVEL_MISS;
}

LastLevelResult last_level_access(LastLevel *cache, Addr address, UInt size, Bool dirties)
{
    UWord first = address >> cache->line_bits, last = (address + size - 1) >> cache->line_bits;
    LastLevelResult result = touch(cache, first, dirties);
    if (UNLIKELY(last != first)) {
        LastLevelResult second = touch(cache, last, dirties);
        result = MAX(result, second);
    }
    return result;
}
