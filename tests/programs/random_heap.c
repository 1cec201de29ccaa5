// SPDX-License-Identifier: GPL-2.0-or-later
// Allocates, resizes and frees at random, along many thousands of chains of calls. Prints what each
// of four functions has asked for, and what it held at the peak.
// usage: random_heap SEED
#include "known.h"

enum { SLOTS = 3000, STEPS = 60000, OWNERS = 4 };

static struct Slot {
    void *block;
    long size;
    int owner;
} slots[SLOTS];
static long held[OWNERS], at_peak[OWNERS], requests[OWNERS], bytes[OWNERS], level, peak;
static unsigned long state;

static long below(long limit)
{
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (long)(state >> 33) % limit;
}

static void count(const struct Slot *slot, int sign)
{
    held[slot->owner] += sign * slot->size;
    level += sign * slot->size;
    if (sign < 0 || level < peak)
        return;
    peak = level;
    for (int i = 0; i < OWNERS; i++)
        at_peak[i] = held[i];
}

// With sibling calls, the allocator returns together with this.
FN static void *get(size_t size)
{
    return malloc(size);
}

INLINE void request(int owner)
{
    struct Slot *slot = &slots[below(SLOTS)];
    count(slot, -1);
    slot->size = 1 + below(1L << below(below(50) ? 10 : 18));
    slot->owner = owner;
    if (below(3)) {
        free(slot->block);
        slot->block = below(2) ? get(slot->size) : malloc(slot->size);
    } else {
        slot->block = realloc(slot->block, slot->size);
    }
    count(slot, 1);
    requests[owner]++;
    bytes[owner] += slot->size;
}

typedef void Step(long depth);
static Step *const steps[2 * OWNERS];

// clang-format off
#define DEFINE(n) \
    FN static void owner_##n(long depth UNUSED) { request(n); } \
    FN static void relay_##n(long depth) { steps[below(OWNERS) + (depth ? OWNERS : 0)](depth - 1); }
DEFINE(0) DEFINE(1) DEFINE(2) DEFINE(3)
static Step *const steps[] = {owner_0, owner_1, owner_2, owner_3,
                              relay_0, relay_1, relay_2, relay_3};
// clang-format on

FN static void run(void)
{
    REPEAT(STEPS) relay_0(below(below(100) ? 14 : 130));
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    state = strtoul(argv[1], NULL, 10);
    run();
    for (int i = 0; i < OWNERS; i++)
        printf("owner_%d %ld %ld %ld\n", i, requests[i], bytes[i], at_peak[i]);
}
