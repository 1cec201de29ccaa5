// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/heap_log.h"

#include "tool/runtime/data_misses.h"
#include "tool/runtime/heap.h"
#include "tool/runtime/live_blocks.h"
#include "tool/runtime/running.h"

HeapLog heap_log;

static Context *context_of(const HeapLogEntry *miss)
{
    return miss->shortcut ? shortcut_callee(miss->shortcut) : frame_counting(running.top);
}

UWord heap_log_replay(UWord unused UNUSED)
{
    const HeapLogEntry *first = heap_log.entries, *end = first + heap_log.count;
    DataMiss misses[HEAP_LOG_SIZE], *miss = misses;
    for (const HeapLogEntry *entry = first; entry < end; entry++)
        live_blocks_prefetch_list(entry->address);
    for (const HeapLogEntry *entry = first; entry < end; entry++)
        live_blocks_prefetch_blocks(entry->address);
    for (const HeapLogEntry *entry = first; entry < end; entry++) {
        if (entry->kind < LOGGED_ALLOCATION)
            *miss++ = (DataMiss){context_of(entry), entry->probe, data_rows_at(entry->address),
                                 entry->kind};
        else if (entry->kind == LOGGED_ALLOCATION)
            heap_allocate(entry->holder, entry->address, entry->bytes);
        else
            heap_free(entry->address);
    }
    data_misses_add(misses, miss - misses);
    heap_log.count = heap_log.last_freed = 0;
    return 0;
}
