// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/sim/hierarchy.h"

static UWord usual_span(const Hierarchy *caches, const FirstLevel *cache)
{
    Bool is_usual = cache->is_usual && cache->line_bits == USUAL_LINE_BITS &&
                    caches->ll.line_bits == USUAL_LINE_BITS && caches->ll.way_count >= WAYS_AT_ONCE;
    return is_usual && !caches->write_back && !caches->prefetch ? USUAL_LINE_SIZE : 0;
}

void hierarchy_init(Hierarchy *caches, HierarchyOptions settings)
{
    first_level_init(&caches->i1, settings.i1);
    first_level_init(&caches->d1, settings.d1);
    last_level_init(&caches->ll, settings.ll);
    caches->write_back = settings.write_back;
    caches->prefetch = settings.prefetch;
    caches->usual_span[0] = usual_span(caches, &caches->i1);
    caches->usual_span[1] = usual_span(caches, &caches->d1);
    VG_(memset)(caches->streams, 0, sizeof caches->streams);
}

// From the third line in a row on, in either direction, LL loads a line further along.
static NEVER_INLINE void follow_stream(Hierarchy *caches, Addr address)
{
    __auto_type stream = &caches->streams[(address >> STREAM_PAGE_BITS) % PREFETCH_STREAMS];
    UWord line = address >> caches->ll.line_bits;
    Word step = (Word)(line - stream->line);
    stream->line = line;
    if (step == 0)
        return;
    if (step == stream->direction) {
        Addr distance = (Addr)PREFETCH_DISTANCE << caches->ll.line_bits;
        last_level_access(&caches->ll, step > 0 ? address + distance : address - distance, 1,
                          False);
    } else {
        stream->direction = !stream->direction && (step == 1 || step == -1) ? step : 0;
    }
}

UInt hierarchy_access_unusually(Hierarchy *caches, AccessKind kind, Addr address, UInt size,
                                ULong now)
{
    FirstLevel *cache = hierarchy_first_level(caches, kind);
    UWord first = address >> cache->line_bits, last = (address + size - 1) >> cache->line_bits;
    Bool is_miss = first != last && first_level_touch(cache, first, now - 1);
    is_miss |= first_level_touch(cache, last, now);

    Bool writes_through = !hierarchy_hit_is_simple(caches, kind);
    if (!is_miss && !writes_through)
        return 0;
    if (caches->prefetch)
        follow_stream(caches, address);
    LastLevelResult result = last_level_access(&caches->ll, address, size, writes_through);
    return is_miss ? 1 + result : 0;
}
