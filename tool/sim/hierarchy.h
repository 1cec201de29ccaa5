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

// Nearly every geometry has such lines, and a miss is quicker for knowing that.
enum { USUAL_LINE_BITS = 6, USUAL_LINE_SIZE = 1 << USUAL_LINE_BITS };

typedef struct {
    FirstLevel i1, d1;
    LastLevel ll;
    Bool write_back, prefetch;
    UWord usual_span[2]; // of code and of data: USUAL_LINE_SIZE, or 0 if no such miss is plain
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
    UWord line = address >> USUAL_LINE_BITS;
    __builtin_prefetch(last_level_set(&caches->ll, line), 1);
    return (address ^ (address + size - 1)) < caches->usual_span[kind != ACCESS_FETCH] &&
           first_level_lacks(hierarchy_first_level(caches, kind), line);
}

ALWAYS_INLINE UInt hierarchy_miss(Hierarchy *caches, AccessKind kind, Addr address, ULong now)
{
    UWord line = address >> USUAL_LINE_BITS;
    first_level_load(hierarchy_first_level(caches, kind), line, line << USUAL_LINE_BITS, now);
    return 1 + (kind == ACCESS_FETCH ? last_level_touch(&caches->ll, line, False)
                                     : last_level_touch_data(&caches->ll, line));
}

// For a fetch that straddles two lines: whether it hits the first and plainly misses the second,
// and so needs no more than hierarchy_miss_next_line().
ALWAYS_INLINE Bool hierarchy_runs_into_miss(Hierarchy *caches, Addr address, ULong now)
{
    __builtin_prefetch(last_level_set(&caches->ll, address >> USUAL_LINE_BITS), 1);
    return hierarchy_misses_plainly(caches, ACCESS_FETCH, address + USUAL_LINE_SIZE, 1) &&
           first_level_hits(&caches->i1, address, 1, now - 1);
}

// The last level is asked for both lines.
ALWAYS_INLINE UInt hierarchy_miss_next_line(Hierarchy *caches, Addr address, ULong now)
{
    UInt first = 1 + last_level_touch(&caches->ll, address >> USUAL_LINE_BITS, False);
    UInt second = hierarchy_miss(caches, ACCESS_FETCH, address + USUAL_LINE_SIZE, now);
    return MAX(first, second);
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
