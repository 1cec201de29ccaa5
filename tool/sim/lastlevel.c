// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/sim/lastlevel.h"

enum { HOST_LINE = 64 };

void last_level_init(LastLevel *cache, CacheGeometry geometry)
{
    VG_(free)(cache->memory);
    SizeT size = geometry.size / geometry.line_size * sizeof(UWord);
    void *memory = VG_(calloc)("arcgrind.lastlevel", 1, size + HOST_LINE);
    *cache = (LastLevel){.memory = memory,
                         .entries = (UWord *)VG_ROUNDUP(memory, HOST_LINE),
                         .way_count = geometry.ways,
                         .line_bits = geometry_line_bits(geometry),
                         .set_mask = geometry_sets(geometry) - 1};
}
