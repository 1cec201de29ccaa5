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

// Returns 0 for a hit, 1 for an L1 miss, 2 for an LL miss, and 3 if that evicts a dirty line.
// `size` is at most a line. `now` must grow by at least TIME_PER_ACCESS from call to call.
ALWAYS_INLINE UInt hierarchy_access(Hierarchy *caches, AccessKind kind, Addr address, UInt size,
                                    ULong now)
{
    if (UNLIKELY((address ^ (address + size - 1)) >= caches->usual_span))
        return hierarchy_access_unusually(caches, kind, address, size, now);
    FirstLevel *cache = kind == ACCESS_FETCH ? &caches->i1 : &caches->d1;
    UWord last_line = address >> caches->ll.line_bits;
    __builtin_prefetch(last_level_set(&caches->ll, last_line), 1);
    if (!first_level_touch(cache, address >> cache->line_bits, now))
        return 0;
    return 1 + last_level_touch(&caches->ll, last_line, False);
}

#endif
