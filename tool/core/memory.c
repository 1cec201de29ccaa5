// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/memory.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"

extern Bool VG_(am_addr_is_in_extensible_client_stack)(Addr);
extern SysRes VG_(am_mmap_anon_float_valgrind)(SizeT);
extern Bool VG_(extend_stack)(ThreadId, Addr);

void core_prefer_huge_pages(void *start, SizeT size)
{
    enum { ADVISE_HUGE_PAGES = 14 };
    core_syscall(__NR_madvise, (UWord)start, size, ADVISE_HUGE_PAGES, 0);
}

// The public wrapper of this has another type in each version.
void *core_map_memory(SizeT size)
{
    SysRes result = VG_(am_mmap_anon_float_valgrind)(size);
    return sr_isError(result) ? NULL : (void *)sr_Res(result);
}

// The core keeps the last page of the room free, and would print a message about it.
Bool core_grow_stack(Addr lowest, Addr address)
{
    const NSegment *room = VG_(am_find_nsegment)(address);
    return room && room->kind == SkResvn && lowest > room->start &&
           VG_(am_addr_is_in_extensible_client_stack)(lowest) &&
           VG_(extend_stack)(VG_(get_running_tid)(), lowest);
}
