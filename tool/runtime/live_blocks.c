// SPDX-License-Identifier: GPL-2.0-or-later
// Blocks are in lists by the granule that they start in. A small block has a granule of 64 bytes,
// so a byte's block is the nearest one in the few granules before it. A large block has the least
// granule that is as large as itself, so it starts in the byte's granule or in the one before.
//
// The core's ordered set would take two dozen steps for each look-up, and over 64 bytes a block.
#include "tool/runtime/live_blocks.h"

#include "pub_tool_poolalloc.h"

enum { SMALL_BITS = 6, LARGEST_SMALL = 256, FIRST_LARGE_BITS = 9, BITS_PER_LEVEL = 2 };
enum { FIRST_LIST_BITS = 17, PER_POOL = 4096, WORD_BITS = 8 * sizeof(Addr) };
enum { PAGE_BITS = 12, COUNTED_PAGES = 1 << 14, RECENT_BLOCKS = 1 << 12 };

static LiveBlock **lists;
static UInt list_bits;
static UWord list_mask, count;
static PoolAlloc *pool;
static LiveBlock *spare;                            // a list of free records
static Range extent = {~(Addr)0, 0};                // of all blocks so far
static UWord counts_by_bits[WORD_BITS], large_bits; // the sizes of granules, as powers of two
// How many large blocks lie in the pages that share a counter. Where none does, none is sought.
static UInt large_in_page[COUNTED_PAGES];

static UInt granule_bits(SizeT size)
{
    if (size <= LARGEST_SMALL)
        return SMALL_BITS;
    UInt bits = FIRST_LARGE_BITS;
    while (size > (SizeT)1 << bits)
        bits = MIN(bits + BITS_PER_LEVEL, WORD_BITS - 1);
    return bits;
}

// Neighbours get neighbouring lists. So they never collide, and the host's own cache is spared.
static LiveBlock **list_of(UWord granule, UInt bits)
{
    return &lists[(granule + ((granule >> list_bits) + (bits << 10)) * 0x9E3779B1U) & list_mask];
}

static void file_block(LiveBlock *block, UInt bits)
{
    LiveBlock **list = list_of(block->start >> bits, bits);
    block->next = *list;
    *list = block;
}

static void make_lists(UInt bits)
{
    LiveBlock **old = lists;
    UWord old_count = old ? list_mask + 1 : 0;
    list_bits = bits;
    list_mask = ((UWord)1 << bits) - 1;
    lists = VG_(calloc)("arcgrind.blocks", list_mask + 1, sizeof(LiveBlock *));
    for (UWord i = 0; i < old_count; i++)
        for (LiveBlock *block = old[i], *next; block; block = next) {
            next = block->next;
            file_block(block, granule_bits(block->size));
        }
    VG_(free)(old);
}

void live_blocks_init(void)
{
    pool = VG_(newPA)(sizeof(LiveBlock), PER_POOL, VG_(malloc), "arcgrind.blocks", VG_(free));
    make_lists(FIRST_LIST_BITS);
}

static void count_large(const LiveBlock *block, UInt bits, Int change)
{
    UWord first = block->start >> PAGE_BITS, last = (block->start + block->size - 1) >> PAGE_BITS;
    for (UWord i = 0; i <= MIN(last - first, COUNTED_PAGES - 1); i++)
        large_in_page[(first + i) % COUNTED_PAGES] += change;
    counts_by_bits[bits] += change;
    large_bits = (large_bits & ~((UWord)1 << bits)) | (UWord)(counts_by_bits[bits] > 0) << bits;
}

static UWord large_bits_at(Addr address)
{
    return large_in_page[(address >> PAGE_BITS) % COUNTED_PAGES] ? large_bits : 0;
}

void live_blocks_add(Addr start, SizeT size, struct Holder *holder)
{
    if (count++ > list_mask)
        make_lists(list_bits + 1);
    LiveBlock *block = spare ? spare : VG_(allocEltPA)(pool);
    if (spare) {
        __builtin_prefetch((const void *)spare->start, 1);
        spare = spare->next;
    }
    *block = (LiveBlock){.start = start, .size = size, .holder = holder};
    extent = (Range){MIN(extent.start, start), MAX(extent.end, start + size)};
    UInt bits = granule_bits(size);
    file_block(block, bits);
    if (bits != SMALL_BITS)
        count_large(block, bits, 1);
}

ALWAYS_INLINE LiveBlock **link_in(Addr start, UInt bits)
{
    LiveBlock **link = list_of(start >> bits, bits);
    while (*link && (*link)->start != start)
        link = &(*link)->next;
    return link;
}

// The link holds NULL if there is no such block.
ALWAYS_INLINE LiveBlock **link_to(Addr start)
{
    LiveBlock **link = link_in(start, SMALL_BITS);
    for (UWord left = *link ? 0 : large_bits_at(start); left && !*link; left &= left - 1)
        link = link_in(start, __builtin_ctzl(left));
    return link;
}

LiveBlock *live_blocks_starting_at(Addr start)
{
    return *link_to(start);
}

// In the place of its start it gets a record that lies deeper in the list, to be fetched in time.
static void keep_spare(LiveBlock *block)
{
    static const LiveBlock *latest[8];
    static UInt turn;
    const LiveBlock **earlier = &latest[turn++ % COUNT_OF(latest)];
    block->start = (Addr)*earlier;
    block->size = 0; // live_blocks_around() may remember it
    block->next = spare;
    *earlier = spare = block;
}

struct Holder *live_blocks_take(Addr start, SizeT *size)
{
    LiveBlock **link = link_to(start), *block = *link;
    if (!block)
        return NULL;
    *size = block->size;
    if (block->size > LARGEST_SMALL)
        count_large(block, granule_bits(block->size), -1);
    count--;
    *link = block->next;
    keep_spare(block);
    return block->holder;
}

void live_blocks_take_all(void (*visit)(struct Holder *holder))
{
    SizeT size;
    for (UWord i = 0; count > 0; i++)
        while (lists[i])
            visit(live_blocks_take(lists[i]->start, &size));
}

static Bool holds(const LiveBlock *block, Addr address)
{
    return address - block->start < block->size;
}

static const LiveBlock *small_around(Addr address)
{
    for (UWord back = 0; back <= LARGEST_SMALL; back += 1 << SMALL_BITS) {
        Bool has_earlier = False;
        for (const LiveBlock *block = *list_of((address - back) >> SMALL_BITS, SMALL_BITS); block;
             block = block->next) {
            if (holds(block, address))
                return block;
            has_earlier |= address - block->start < back + (1 << SMALL_BITS);
        }
        if (has_earlier)
            break;
    }
    return NULL;
}

static const LiveBlock *large_around(Addr address, UWord levels)
{
    for (; levels; levels &= levels - 1) {
        UInt bits = __builtin_ctzl(levels);
        for (UWord back = 0; back <= 1; back++)
            for (const LiveBlock *block = *list_of((address >> bits) - back, bits); block;
                 block = block->next)
                if (holds(block, address))
                    return block;
    }
    return NULL;
}

const LiveBlock *live_blocks_around(Addr address)
{
    static const LiveBlock *recent[RECENT_BLOCKS];
    if (address < extent.start || address >= extent.end)
        return NULL;
    UWord levels = large_bits_at(address);
    const LiveBlock **known = &recent[(address >> PAGE_BITS) % RECENT_BLOCKS];
    if (levels && *known && holds(*known, address))
        return *known;
    const LiveBlock *block = small_around(address);
    if (!block && (block = large_around(address, levels)))
        *known = block;
    return block;
}

void live_blocks_prefetch_list(Addr address)
{
    __builtin_prefetch(list_of(address >> SMALL_BITS, SMALL_BITS));
}

void live_blocks_prefetch_blocks(Addr address)
{
    LiveBlock **list = list_of(address >> SMALL_BITS, SMALL_BITS);
    LiveBlock **before = list - (list > lists);
    __builtin_prefetch(*list);
    __builtin_prefetch(*before);
    __builtin_prefetch(before[-(before > lists)]);
}
