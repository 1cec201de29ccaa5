// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/block_index.h"

typedef struct {
    const Block *block;
    Addr start;
    UInt slot, dynamic_slot; // the same, in a block without dynamic events
} Entry;

typedef struct BlockIndex {
    const Block *newest;
    UInt count;
    Entry entries[];
} BlockIndex;

static Int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    Int order = ORDER(a->start, b->start);
    return order ? order : ORDER(b->slot, a->slot);
}

static const BlockIndex *index_of(Function *function)
{
    BlockIndex *index = function->block_index;
    if (index && index->newest == function->blocks)
        return index;
    const Block *known = index ? index->newest : NULL;
    UInt count = index ? index->count : 0, added = 0;
    for (const Block *block = function->blocks; block != known; block = block->sibling)
        added++;
    index = VG_(realloc)("arcgrind.index", index, sizeof *index + (count + added) * sizeof(Entry));
    for (const Block *block = function->blocks; block != known; block = block->sibling)
        index->entries[count++] = (Entry){block, block->code.start, block->slot,
                                          block->probe_count ? block->dynamic_slot : block->slot};
    index->newest = function->blocks;
    index->count = count;
    VG_(ssort)(index->entries, count, sizeof(Entry), compare_entries);
    return function->block_index = index;
}

const Block *const *block_index_run_in(const Context *context)
{
    static const Block **found;
    static UInt capacity;
    const BlockIndex *index = index_of(context->key.function);
    if (capacity <= index->count) {
        capacity = 2 * index->count + 1;
        found = VG_(realloc)("arcgrind.index", found, capacity * sizeof(Block *));
    }
    const Counter *slots = context->counters.slots;
    const Block **end = found;
    for (const Entry *entry = index->entries; entry < index->entries + index->count; entry++)
        if (slots[entry->slot].count | slots[entry->dynamic_slot].count)
            *end++ = entry->block;
    *end = NULL;
    return found;
}

const Block *block_index_find(Function *function, Addr address)
{
    const BlockIndex *index = index_of(function);
    UInt low = 0;
    for (UInt high = index->count; low < high;) {
        UInt middle = (low + high) / 2;
        if (index->entries[middle].start < address)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < index->count && index->entries[low].start == address; low++)
        if (index->entries[low].block->instructions[0].counts[IR_INDEX])
            return index->entries[low].block;
    return NULL;
}
