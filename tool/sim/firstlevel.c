// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/sim/firstlevel.h"

#define VACATED (NO_LINE - 1) // the slot is empty, but its line may be in a spare

enum { HOST_LINE = 64 };

_Static_assert(sizeof(LineSlot) == 1 << FIRST_LEVEL_SLOT_BITS, "generated code indexes the slots");

void first_level_init(FirstLevel *cache, CacheGeometry geometry)
{
    UInt lines = geometry.size / geometry.line_size;
    VG_(free)(cache->spares);
    cache->spares =
        VG_(malloc)("arcgrind.ways", lines * (sizeof(LineSlot) + sizeof(LineSlot *)) + HOST_LINE);
    cache->ways = (LineSlot **)VG_ROUNDUP((Addr)(cache->spares + lines), HOST_LINE);
    cache->way_count = geometry.ways;
    cache->line_bits = geometry_line_bits(geometry);
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->is_usual = geometry.ways == USUAL_WAYS && cache->set_mask < FIRST_LEVEL_SLOTS;
    for (UInt i = 0; i < lines; i++) {
        cache->spares[i] = (LineSlot){NO_LINE, 0};
        cache->ways[i] = &cache->spares[i];
    }
    for (UInt i = 0; i < FIRST_LEVEL_SLOTS; i++)
        cache->slots[i] = (LineSlot){NO_LINE, 0};
}

static LineSlot **set_of(const FirstLevel *cache, UWord line)
{
    return &cache->ways[(line & cache->set_mask) * cache->way_count];
}

NEVER_INLINE void first_level_vacate(FirstLevel *cache, LineSlot *slot)
{
    if (slot->start >= VACATED)
        return;
    LineSlot **way = set_of(cache, slot->start >> cache->line_bits);
    while (*way != slot)
        way++;
    *way = &cache->spares[way - cache->ways];
    **way = *slot;
    slot->start = VACATED;
}

// The way that holds the line, or else the least recently used one.
static UInt choose_way(LineSlot *const *set, UInt ways, Addr start)
{
    UInt oldest = 0;
    for (UInt way = 0; way < ways; way++) {
        if (set[way]->start == start)
            return way;
        oldest = set[way]->used_at < set[oldest]->used_at ? way : oldest;
    }
    return oldest;
}

Bool first_level_touch_unusually(FirstLevel *cache, UWord line, ULong now)
{
    LineSlot *slot = &cache->slots[line % FIRST_LEVEL_SLOTS], **set = set_of(cache, line);
    Addr start = line << cache->line_bits;
    if (slot->start == start) {
        slot->used_at = now;
        return False;
    }
    first_level_vacate(cache, slot);
    LineSlot **way = set + choose_way(set, cache->way_count, start);
    Bool is_miss = (*way)->start != start;
    first_level_fill(way, slot, start, now);
    return is_miss;
}
