// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/code_cache.h"

#include "pub_tool_vki.h"
#include "tool/core/memory.h"

static Code areas[2][LARGEST_AREA] __attribute__((aligned(VKI_PAGE_SIZE)));
static Code *next[2] = {areas[HOT], areas[COLD]}, *kept[2];
static Area selected;

// Huge pages make a large program faster, and would only add to a small one's memory.
Bool code_cache_open(void)
{
    enum { SMALL_PROGRAM = 2 << 20 };
    core_prefer_huge_pages(areas[HOT] + SMALL_PROGRAM, LARGEST_AREA - SMALL_PROGRAM);
    return is_low((Addr)areas + sizeof areas) && core_make_executable(areas, sizeof areas);
}

void code_cache_keep(void)
{
    VG_(memcpy)(kept, next, sizeof next);
}

void code_cache_empty(void)
{
    VG_(memcpy)(next, kept, sizeof next);
}

Bool code_cache_has_room(void)
{
    Long limit = options.direct_code_kb * 1024 / 2;
    return next[HOT] - areas[HOT] < limit && next[COLD] - areas[COLD] < limit;
}

Bool code_cache_holds(Addr address)
{
    return address - (Addr)areas < sizeof areas;
}

SizeT code_cache_used(void)
{
    return (next[HOT] - areas[HOT]) + (next[COLD] - areas[COLD]);
}

Area code_select(Area area)
{
    Area before = selected;
    selected = area;
    return before;
}

Code *code_here(void)
{
    return next[selected];
}

Code *code_append(const void *bytes, SizeT size)
{
    Code *start = next[selected];
    next[selected] += size;
    tl_assert(next[selected] < areas[selected] + sizeof areas[selected]);
    return VG_(memcpy)(start, bytes, size);
}

SizeT code_take_back(Code *start)
{
    SizeT size = next[selected] - start;
    next[selected] = start;
    return size;
}

void code_byte(UInt byte)
{
    *next[selected]++ = byte;
}

void code_word(UInt word)
{
    __builtin_memcpy(next[selected], &word, sizeof word);
    next[selected] += sizeof word;
}
