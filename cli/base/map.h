// SPDX-License-Identifier: GPL-2.0-or-later
// A hash map of fixed-size records, each of which starts with its key. Records are numbered in
// order of arrival. The numbers last, but a pointer to a record lasts only until the next addition.
// Keys are compared as bytes, so a key type has no padding, and its size is a multiple of four.
#ifndef ARCGRIND_BASE_MAP_H
#define ARCGRIND_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t key_size;
    size_t record_size;
    size_t count;
    char *records;
    uint32_t *slots; // A record's number plus one and some bits of its hash, or zero if free.
    size_t slot_count;
} Map;

Map map_new(size_t key_size, size_t record_size);

// Empties the map, which stays usable.
void map_clear(Map *map);

// The number of the record with this key. A new record is zero after its key.
uint32_t map_number(Map *map, const void *key);

// The record with this key, or NULL.
void *map_find(const Map *map, const void *key);

// The numbers of all records, ordered by a function that is given two records. Free the array.
uint32_t *map_sorted(const Map *map, int (*compare)(const void *, const void *));

uint64_t hash_bytes(const void *bytes, size_t size);

static inline void *map_at(const Map *map, size_t number)
{
    return map->records + number * map->record_size;
}

static inline uint32_t map_number_of(const Map *map, const void *record)
{
    return (uint32_t)((size_t)((const char *)record - map->records) / map->record_size);
}

// The record with this key, added if need be.
static inline void *map_get(Map *map, const void *key)
{
    return map_at(map, map_number(map, key));
}

#endif
