// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/containers.h"

#include "debuginfo/protocol.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void fail(const char *reason)
{
    send(SHARED_SOCKET, reason, strlen(reason), MSG_NOSIGNAL);
    _exit(EXIT_FAILURE);
}

static void *checked(void *memory)
{
    if (!memory)
        fail("out of memory");
    return memory;
}

void *allocate(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

char *format(const char *pattern, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

char *hexadecimal(const void *bytes, size_t size)
{
    char *digits = allocate(2 * size + 1);
    for (size_t i = 0; i < size; i++)
        sprintf(digits + 2 * i, "%02x", ((const unsigned char *)bytes)[i]);
    return digits;
}

void array_append(Array *array, const void *bytes, size_t size)
{
    if (!size)
        return;
    if (array->size + size > array->capacity) {
        array->capacity = 2 * (array->size + size);
        array->bytes = checked(realloc(array->bytes, array->capacity));
    }
    memcpy((char *)array->bytes + array->size, bytes, size);
    array->size += size;
}

void array_free(Array *array)
{
    free(array->bytes);
    *array = (Array){0};
}

size_t array_rank(const Array *array, size_t element_size, uint64_t key)
{
    size_t low = 0;
    for (size_t high = array->size / element_size; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)((const char *)array->bytes + middle * element_size) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

uint64_t hash_text(const char *text)
{
    uint64_t hash = 0;
    while (*text)
        hash = hash_mix(hash, (unsigned char)*text++);
    return hash;
}

// libc's tsearch took a tenth of the helper's time.
struct MapEntry {
    MapEntry *next;
    uint64_t key;
    void *value;
};

static MapEntry **bucket_of(const Map *map, uint64_t key)
{
    return &map->buckets[hash_mix(0, key) & (map->bucket_count - 1)];
}

static void link_entry(Map *map, MapEntry *entry)
{
    MapEntry **bucket = bucket_of(map, entry->key);
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(Map *map)
{
    Map old = *map;
    map->bucket_count = old.bucket_count ? 4 * old.bucket_count : 8;
    map->buckets = allocate(map->bucket_count * sizeof(MapEntry *));
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (MapEntry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(map, entry);
        }
    }
    free(old.buckets);
}

void **map_slot(Map *map, uint64_t key)
{
    for (MapEntry *entry = map->count ? *bucket_of(map, key) : NULL; entry; entry = entry->next)
        if (entry->key == key)
            return &entry->value;
    if (map->count++ == map->bucket_count)
        grow(map);
    MapEntry *entry = allocate(sizeof *entry);
    entry->key = key;
    link_entry(map, entry);
    return &entry->value;
}
