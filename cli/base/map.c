// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 16 };

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | *next++;
    return mix(hash, word);
}

Map map_new(size_t key_size, size_t record_size)
{
    return (Map){.key_size = key_size, .record_size = record_size};
}

void map_clear(Map *map)
{
    free(map->records);
    free(map->slots);
    *map = map_new(map->key_size, map->record_size);
}

// A slot's spare bits hold some of the hash, so that a probe seldom fetches another key's record.
static uint32_t tag_of(const Map *map, uint64_t hash)
{
    return (uint32_t)(hash >> 32) & ~(uint32_t)(map->slot_count - 1);
}

static uint32_t number_in(const Map *map, uint32_t slot)
{
    return (slot & (uint32_t)(map->slot_count - 1)) - 1;
}

// The slot that holds the key, or the free one where it belongs.
static uint32_t *find_slot(const Map *map, const void *key, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        uint32_t *slot = &map->slots[i & (map->slot_count - 1)];
        if (!*slot || ((*slot ^ tag_of(map, hash)) < map->slot_count &&
                       memcmp(map_at(map, number_in(map, *slot)), key, map->key_size) == 0))
            return slot;
    }
}

// At most half of the slots are ever used, which keeps probes short.
static void grow(Map *map)
{
    if (map->slot_count > UINT32_MAX / 2)
        fail("more than %zu distinct records", map->count);
    map->slot_count = map->slot_count ? 2 * map->slot_count : FIRST_SLOT_COUNT;
    map->records = reallocate(map->records, map->slot_count / 2, map->record_size);
    free(map->slots);
    map->slots = allocate(map->slot_count, sizeof *map->slots);
    for (uint32_t number = 0; number < map->count; number++) {
        // The keys are distinct, so no other record has to be fetched and compared.
        uint64_t hash = hash_bytes(map_at(map, number), map->key_size);
        size_t i = hash;
        while (map->slots[i & (map->slot_count - 1)])
            i++;
        map->slots[i & (map->slot_count - 1)] = tag_of(map, hash) | (number + 1);
    }
}

uint32_t map_number(Map *map, const void *key)
{
    if (map->count == map->slot_count / 2)
        grow(map);
    uint64_t hash = hash_bytes(key, map->key_size);
    uint32_t *slot = find_slot(map, key, hash);
    if (!*slot) {
        char *record = map_at(map, map->count);
        memcpy(record, key, map->key_size);
        memset(record + map->key_size, 0, map->record_size - map->key_size);
        *slot = tag_of(map, hash) | (uint32_t)++map->count;
    }
    return number_in(map, *slot);
}

void *map_find(const Map *map, const void *key)
{
    uint32_t slot = map->count ? *find_slot(map, key, hash_bytes(key, map->key_size)) : 0;
    return slot ? map_at(map, number_in(map, slot)) : NULL;
}

typedef struct {
    const Map *map;
    int (*compare)(const void *, const void *);
} Ordering;

// Ties keep their order of arrival, so that output never depends on the C library's sort.
static int compare_numbers(const void *left, const void *right, void *data)
{
    const Ordering *ordering = data;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    int order = ordering->compare(map_at(ordering->map, a), map_at(ordering->map, b));
    return order ? order : (a > b) - (a < b);
}

uint32_t *map_sorted(const Map *map, int (*compare)(const void *, const void *))
{
    uint32_t *numbers = allocate(map->count, sizeof *numbers);
    for (uint32_t i = 0; i < map->count; i++)
        numbers[i] = i;
    Ordering ordering = {map, compare};
    qsort_r(numbers, map->count, sizeof *numbers, compare_numbers, &ordering);
    return numbers;
}
