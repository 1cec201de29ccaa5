// SPDX-License-Identifier: GPL-2.0-or-later
#include "costs.h"

// Chunks start small, since each of thousands of threads may have a pool.
enum { SMALLEST_CHUNK = 128, LARGEST_CHUNK = 4096 };

struct CostChunk {
    CostChunk *next;
    ULong counters[];
};

static ULong *add_chunk(CostPool *pool, SizeT count)
{
    CostChunk *chunk = VG_(calloc)("arcgrind.costs", 1, sizeof *chunk + count * sizeof(ULong));
    chunk->next = pool->chunks;
    pool->chunks = chunk;
    pool->capacity += count;
    return chunk->counters;
}

// A recycled array links to the next through its first counter.
static ULong *take_recycled(CostPool *pool, UInt count)
{
    if (count & (count - 1))
        return NULL;
    ULong **list = &pool->recycled[__builtin_ctz(count)];
    ULong *array = *list;
    if (array) {
        *list = (ULong *)(UWord)array[0];
        VG_(memset)(array, 0, count * sizeof(ULong));
    }
    return array;
}

ULong *costs_allocate(CostPool *pool, UInt count)
{
    tl_assert(count > 0);
    ULong *array = take_recycled(pool, count);
    if (array)
        return array;

    if (!pool->next || count > (SizeT)(pool->end - pool->next)) {
        SizeT chunk_size = MIN(MAX(pool->capacity, SMALLEST_CHUNK), LARGEST_CHUNK);
        if (count > chunk_size / 4)
            return add_chunk(pool, count);
        pool->next = add_chunk(pool, chunk_size);
        pool->end = pool->next + chunk_size;
    }
    array = pool->next;
    pool->next += count;
    return array;
}

void costs_recycle(CostPool *pool, ULong *array, UInt count)
{
    tl_assert(count > 0 && (count & (count - 1)) == 0);
    ULong **list = &pool->recycled[__builtin_ctz(count)];
    array[0] = (UWord)*list;
    *list = array;
}

void costs_free_all(CostPool *pool)
{
    while (pool->chunks) {
        CostChunk *chunk = pool->chunks;
        pool->chunks = chunk->next;
        VG_(free)(chunk);
    }
    *pool = (CostPool){0};
}
