// SPDX-License-Identifier: GPL-2.0-or-later
#include "check.h"
#include "costs.h"

enum { ARRAYS = 2000 };

typedef struct {
    ULong *counters;
    UInt count;
} Array;

static Array allocate_and_fill(CostPool *pool, UInt count, ULong value)
{
    Array array = {costs_allocate(pool, count), count};
    for (UInt i = 0; i < count; i++) {
        CHECK_EQUAL(array.counters[i], 0);
        array.counters[i] = value;
    }
    return array;
}

// Sizes run from one counter to more than a chunk, and half are powers of two.
static void arrays_start_zeroed_and_never_overlap_or_move(void)
{
    static Array arrays[ARRAYS];
    CostPool pool = {0};
    for (UInt step = 0; step < 5 * ARRAYS; step++) {
        UInt i = random_below(ARRAYS), power = 1U << random_below(step % 100 ? 7 : 17);
        if (__builtin_popcount(arrays[i].count) == 1)
            costs_recycle(&pool, arrays[i].counters, arrays[i].count);
        arrays[i] = allocate_and_fill(&pool, power + random_below(2) * random_below(power), i + 1);
    }
    for (UInt i = 0; i < ARRAYS; i++)
        for (UInt j = 0; j < arrays[i].count; j++)
            CHECK_EQUAL(arrays[i].counters[j], i + 1);
    costs_free_all(&pool);
}

static void a_recycled_array_is_used_again(void)
{
    CostPool pool = {0};
    Array first = allocate_and_fill(&pool, 8, 1);
    costs_recycle(&pool, first.counters, first.count);
    CHECK(allocate_and_fill(&pool, 4, 2).counters != first.counters);
    CHECK(allocate_and_fill(&pool, 8, 3).counters == first.counters);
    CHECK(allocate_and_fill(&pool, 8, 4).counters != first.counters);
    costs_free_all(&pool);
}

static void a_pool_wastes_little_and_is_empty_once_freed(void)
{
    CostPool pool = {0};
    for (int round = 0; round < 2; round++) {
        CHECK(!pool.chunks && !pool.capacity);
        for (int i = 0; i < 100000; i++)
            allocate_and_fill(&pool, 3, 1);
        CHECK(pool.capacity >= 300000 && pool.capacity < 360000);
        costs_recycle(&pool, costs_allocate(&pool, 2), 2);
        costs_free_all(&pool);
    }
    allocate_and_fill(&pool, 2, 1);
    costs_free_all(&pool);
}

int main(void)
{
    arrays_start_zeroed_and_never_overlap_or_move();
    a_recycled_array_is_used_again();
    a_pool_wastes_little_and_is_empty_once_freed();
}
