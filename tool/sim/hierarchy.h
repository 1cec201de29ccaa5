// SPDX-License-Identifier: GPL-2.0-or-later
// I1 and D1 in front of a shared LL. An access that straddles two lines is one reference, and
// misses if either line does. With write-backs, D1 writes through and LL writes back.
// Cachegrind and Callgrind count in this way, and users compare our counts with theirs.
#ifndef ARCGRIND_SIM_HIERARCHY_H
#define ARCGRIND_SIM_HIERARCHY_H

#include "tool/sim/firstlevel.h"
#include "tool/sim/lastlevel.h"

typedef enum { ACCESS_FETCH, ACCESS_READ, ACCESS_WRITE } AccessKind;

typedef struct {
    CacheGeometry i1, d1, ll;
    Bool write_back, prefetch;
} HierarchyOptions;

// The prefetcher's constants are Callgrind's: it follows 8 streams, chosen by 4 KiB page, and loads
// the fifth line ahead. They decide what LL holds, so with any others --simulate-hwpref would not
// give Callgrind's misses.
enum { PREFETCH_STREAMS = 8, STREAM_PAGE_BITS = 12, PREFETCH_DISTANCE = 5 };

// An access touches up to two lines, and each needs its own time of use.
enum { TIME_PER_ACCESS = 2 };

typedef struct {
    FirstLevel i1, d1;
    LastLevel ll;
    Bool write_back, prefetch;
    UWord usual_span; // the shortest line; or 0 with either of those, when no access is usual
    struct {
        UWord line;
        Word direction;
    } streams[PREFETCH_STREAMS];
} Hierarchy;

// Empties the caches. The hierarchy must be zeroed or have been initialised before.
void hierarchy_init(Hierarchy *caches, HierarchyOptions settings);

// Whether storing the time in the line's slot is all that an L1 hit of this kind does.
static inline Bool hierarchy_hit_is_simple(const Hierarchy *caches, AccessKind kind)
{
    return kind != ACCESS_WRITE || !caches->write_back;
}

UInt hierarchy_access_unusually(Hierarchy *caches, AccessKind kind, Addr address, UInt size,
                                ULong now);

ALWAYS_INLINE FirstLevel *hierarchy_first_level(Hierarchy *caches, AccessKind kind)
{
    return kind == ACCESS_FETCH ? &caches->i1 : &caches->d1;
}

// Whether it misses one line of the first level, and needs no more than hierarchy_miss().
ALWAYS_INLINE Bool hierarchy_misses_plainly(Hierarchy *caches, AccessKind kind, Addr address,
                                            UInt size)
{
    const FirstLevel *cache = hierarchy_first_level(caches, kind);
    __builtin_prefetch(last_level_set(&caches->ll, address >> caches->ll.line_bits), 1);
    return (address ^ (address + size - 1)) < caches->usual_span &&
           first_level_lacks(cache, address >> cache->line_bits);
}

ALWAYS_INLINE UInt hierarchy_miss(Hierarchy *caches, AccessKind kind, Addr address, ULong now)
{
    FirstLevel *cache = hierarchy_first_level(caches, kind);
    first_level_load(cache, address >> cache->line_bits, now);
    UWord line = address >> caches->ll.line_bits;
    return 1 + (kind == ACCESS_FETCH ? last_level_touch(&caches->ll, line, False)
                                     : last_level_touch_data(&caches->ll, line));
}

// Returns 0 for a hit, 1 for an L1 miss, 2 for an LL miss, and 3 if that evicts a dirty line.
// `size` is at most a line. `now` must grow by at least TIME_PER_ACCESS from call to call.
ALWAYS_INLINE UInt hierarchy_access(Hierarchy *caches, AccessKind kind, Addr address, UInt size,
                                    ULong now)
{
    return LIKELY(hierarchy_misses_plainly(caches, kind, address, size))
               ? hierarchy_miss(caches, kind, address, now)
               : hierarchy_access_unusually(caches, kind, address, size, now);
}

#endif
