// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/sim/firstlevel.h"

#define NO_LINE (~(UWord)0) // as an address too, the last line, which no program maps

enum { USUAL_WAYS = 8, HOST_LINE = 64 };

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
    if (slot->start == NO_LINE)
        return;
    LineSlot **way = set_of(cache, slot->start >> cache->line_bits);
    while (*way != slot)
        way++;
    *way = &cache->spares[way - cache->ways];
    **way = *slot;
    slot->start = NO_LINE;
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

// The same for the usual number of ways. The host cannot predict the answer, so it is found by
// comparing pairs without a branch, with each way's number in the low bits of its time.
ALWAYS_INLINE UInt choose_usual_way(LineSlot *const *set, Addr start)
{
    ULong oldest[2] = {~0ULL, ~0ULL};
#pragma GCC unroll 8
    for (UInt way = 0; way < USUAL_WAYS; way++) {
        if (UNLIKELY(set[way]->start == start))
            return way;
        oldest[way % 2] = MIN(oldest[way % 2], set[way]->used_at * USUAL_WAYS + way);
    }
    return MIN(oldest[0], oldest[1]) % USUAL_WAYS;
}

// Its slot must be free.
ALWAYS_INLINE Bool take_way(LineSlot **way, LineSlot *slot, Addr start, ULong now)
{
    Bool is_miss = (*way)->start != start;
    (*way)->start = NO_LINE;
    slot->start = start;
    slot->used_at = now;
    *way = slot;
    return is_miss;
}

static NEVER_INLINE Bool touch_unusually(FirstLevel *cache, UWord line, ULong now)
{
    LineSlot *slot = &cache->slots[line % FIRST_LEVEL_SLOTS], **set = set_of(cache, line);
    Addr start = line << cache->line_bits;
    if (slot->start == start) {
        slot->used_at = now;
        return False;
    }
    first_level_vacate(cache, slot);
    return take_way(set + choose_way(set, cache->way_count, start), slot, start, now);
}

Bool first_level_touch(FirstLevel *cache, UWord line, ULong now)
{
    LineSlot *slot = &cache->slots[line % FIRST_LEVEL_SLOTS];
    if (slot->start != NO_LINE || cache->way_count != USUAL_WAYS)
        return touch_unusually(cache, line, now);
    Addr start = line << cache->line_bits;
    LineSlot **set = &cache->ways[(line & cache->set_mask) * USUAL_WAYS];
    return take_way(set + choose_usual_way(set, start), slot, start, now);
}
