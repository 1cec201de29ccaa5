// SPDX-License-Identifier: GPL-2.0-or-later
// Memory, arrays that grow, and maps. Running out of memory ends the helper.
#ifndef ARCGRIND_DEBUGINFO_CONTAINERS_H
#define ARCGRIND_DEBUGINFO_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Ends the helper, and leaves the reason for the tool.
_Noreturn void fail(const char *reason);

void *allocate(size_t size); // zeroed
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
char *hexadecimal(const void *bytes, size_t size);

// Elements of one type, which move as it grows. It starts as {0}.
typedef struct {
    void *bytes;
    size_t size, capacity;
} Array;

#define ARRAY_COUNT(type, array) ((array)->size / sizeof(type))
#define ARRAY_AT(type, array, index) (((type *)(array)->bytes)[index])
#define ARRAY_ADD(type, array, ...) array_append(array, &(type){__VA_ARGS__}, sizeof(type))

void array_append(Array *array, const void *bytes, size_t size);
void array_free(Array *array);
// For sorted elements that start with a uint64_t: how many of these are at most `key`.
size_t array_rank(const Array *array, size_t element_size, uint64_t key);

uint64_t hash_mix(uint64_t hash, uint64_t value);
uint64_t hash_text(const char *text);

// From numbers or addresses to pointers. It starts as {0}.
typedef struct MapEntry MapEntry;
typedef struct {
    MapEntry **buckets;
    size_t count, bucket_count;
} Map;

// The place of the key's value, which is NULL at first and never moves.
void **map_slot(Map *map, uint64_t key);

#endif
