// SPDX-License-Identifier: GPL-2.0-or-later
// LRU caches that also measure how often, and how much of, each line is used between its load
// and its eviction. The result is reported for the access that loaded the line.
#ifndef ARCGRIND_SIM_LINEUSE_H
#define ARCGRIND_SIM_LINEUSE_H

#include "tool/sim/hierarchy.h"

// Whoever made an access. The simulator only hands it back.
typedef struct {
    void *owner;
    const void *access;
    void *data;
} Loader;

// `level` is 0 for I1 and D1, and 1 for LL. `access_cost` is 1000 / the number of uses.
typedef void EvictionListener(Loader loader, UInt level, UInt access_cost, UInt unused_bytes);

// A line's bytes are tracked in this many equal parts, as in Callgrind. SpLoss counts whole parts,
// so a finer grain would not give its numbers.
enum { LINE_PARTS = 32 };

typedef struct UsedLine {
    UInt uses, used_parts;
    Loader loader;
    struct UsedLine *below; // in LL, which learns of the uses when this line leaves L1
} UsedLine;

typedef struct {
    UWord line;
    UsedLine *record;
} UsedWay;

typedef struct {
    UsedLine *lines;
    UsedWay *ways; // each set in order of use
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

static inline void line_note_use(const UseCache *cache, UsedLine *line, Addr first, Addr last)
{
    UInt first_part = ((first * LINE_PARTS) >> cache->line_bits) % LINE_PARTS;
    UInt last_part = ((last * LINE_PARTS + LINE_PARTS - 1) >> cache->line_bits) % LINE_PARTS;
    line->uses++;
    line->used_parts |= (~0U << first_part) & (~0U >> (LINE_PARTS - 1 - last_part));
}

// Simulates the access if it lies in the line that its set used last, as most do.
static inline Bool line_use_hits(const UseCache *cache, Addr address, UInt size)
{
    Addr last = address + size - 1;
    const UsedWay *way =
        &cache->ways[((last >> cache->line_bits) & cache->set_mask) * cache->way_count];
    if (way->line != address >> cache->line_bits || (address ^ last) >> cache->line_bits)
        return False;
    line_note_use(cache, way->record, address, last);
    return True;
}

#endif
