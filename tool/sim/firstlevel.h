// SPDX-License-Identifier: GPL-2.0-or-later
// An LRU cache in which a hit needs no search, so that generated code can simulate it inline.
//
// Each line has a slot in a large direct-mapped table. If the slot holds the line, the line is
// in the cache, and a hit only stores the time there. Anything else calls first_level_touch().
// A line that loses its slot to another while it is still cached moves to its way's spare slot.
// It is older than the other and leaves the cache first, so a free slot always means a miss.
#ifndef ARCGRIND_SIM_FIRSTLEVEL_H
#define ARCGRIND_SIM_FIRSTLEVEL_H

#include "tool/base/cache_geometry.h"

// The number of slots is our own choice. It affects speed, and no count.
enum { FIRST_LEVEL_SLOTS = 1 << 16, FIRST_LEVEL_SLOT_BITS = 4 };

enum { USUAL_WAYS = 8 };

#define NO_LINE (~(UWord)0) // as an address too, the last line, which no program maps

typedef struct {
    Addr start; // of the line
    ULong used_at __attribute__((aligned(8)));
} LineSlot;

typedef struct {
    LineSlot slots[FIRST_LEVEL_SLOTS]; // by line % FIRST_LEVEL_SLOTS
    LineSlot **ways;  // of each set: the slot that holds the way's line, or its spare
    LineSlot *spares; // one for each way
    UInt way_count, line_bits;
    UWord set_mask;
    Bool is_usual; // it has USUAL_WAYS, and the lines that share a slot share a set
} FirstLevel;

// The cache must be zeroed or have been initialised before.
void first_level_init(FirstLevel *cache, CacheGeometry geometry);
Bool first_level_touch_unusually(FirstLevel *cache, UWord line, ULong now);
// Moves the line that the slot holds, if any, to its spare. That changes no count.
void first_level_vacate(FirstLevel *cache, LineSlot *slot);

// The compiler would make one long chain of these. Signed numbers save Intel's processors a step.
ALWAYS_INLINE Long first_level_earlier(Long a, Long b)
{
    Long earlier = MIN(a, b);
    __asm__("" : "+r"(earlier));
    return earlier;
}

ALWAYS_INLINE Long first_level_older_of_pair(LineSlot *const *set, UInt way)
{
    return first_level_earlier((Long)set[way]->used_at * USUAL_WAYS + way,
                               (Long)set[way + 1]->used_at * USUAL_WAYS + way + 1);
}

// The host cannot predict the answer, and all that follows waits for it. So it is found by
// comparing pairs without a branch, with each way's number in the low bits of its time.
ALWAYS_INLINE LineSlot **first_level_oldest_way(LineSlot **set)
{
    Long low =
        first_level_earlier(first_level_older_of_pair(set, 0), first_level_older_of_pair(set, 2));
    Long high =
        first_level_earlier(first_level_older_of_pair(set, 4), first_level_older_of_pair(set, 6));
    return set + (ULong)MIN(low, high) % USUAL_WAYS;
}

// The slot must be free.
ALWAYS_INLINE void first_level_fill(LineSlot **way, LineSlot *slot, Addr start, ULong now)
{
    (*way)->start = NO_LINE;
    *slot = (LineSlot){start, now};
    *way = slot;
}

// Whether the line is missing, and first_level_load() can bring it in. The cache must be usual.
ALWAYS_INLINE Bool first_level_lacks(const FirstLevel *cache, UWord line)
{
    return cache->slots[line % FIRST_LEVEL_SLOTS].start == NO_LINE;
}

ALWAYS_INLINE void first_level_load(FirstLevel *cache, UWord line, Addr start, ULong now)
{
    LineSlot **set = &cache->ways[(line & cache->set_mask) * USUAL_WAYS];
    first_level_fill(first_level_oldest_way(set), &cache->slots[line % FIRST_LEVEL_SLOTS], start,
                     now);
}

// Returns whether it was a miss. `now` must be above 0 and above every earlier time.
ALWAYS_INLINE Bool first_level_touch(FirstLevel *cache, UWord line, ULong now)
{
    if (UNLIKELY(!cache->is_usual || !first_level_lacks(cache, line)))
        return first_level_touch_unusually(cache, line, now);
    first_level_load(cache, line, line << cache->line_bits, now);
    return True;
}

// What generated code does. The slot is the last byte's, so a straddling access never matches.
static inline Bool first_level_hits(FirstLevel *cache, Addr address, UInt size, ULong now)
{
    LineSlot *slot = &cache->slots[((address + size - 1) >> cache->line_bits) % FIRST_LEVEL_SLOTS];
    if ((slot->start ^ address) >> cache->line_bits)
        return False;
    slot->used_at = now;
    return True;
}

#endif
