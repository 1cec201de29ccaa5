// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/cache.h"

#include "debuginfo/cache_files.h"

#include <dlfcn.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    uint64_t kind, start, end;
} Question;

typedef struct {
    Question question;
    Answer answer; // and its arrays
} Entry;

struct Cache {
    char *name;
    Array entries; // one after the other, as in the file
    Map ends;      // by the hash of a question: where in `entries` that question ends
    size_t saved_size;
    Cache *next;
};

static Cache *caches;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Containers give one file different inodes, and builds can give different files one mtime.
static bool stamp_file(uint64_t *stamp, int descriptor)
{
    struct stat file;
    if (fstat(descriptor, &file) != 0)
        return false;
    const uint64_t fields[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec,
                               file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *stamp = hash_mix(*stamp, fields[i]);
    return true;
}

// Opening follows /proc/self/exe to this program under an emulator too.
static bool stamp_path(uint64_t *stamp, const char *path)
{
    int file = open(path, O_RDONLY);
    bool is_stamped = stamp_file(stamp, file);
    close(file);
    return is_stamped;
}

static bool find_stamp(DebugFiles files, uint64_t *stamp)
{
    Dl_info libdw;
    *stamp = 0;
    if (dladdr(dwarf_begin_elf, &libdw))
        stamp_path(stamp, libdw.dli_fname);
    return stamp_path(stamp, "/proc/self/exe") && stamp_file(stamp, files.main.descriptor) &&
           (!files.shared.elf || stamp_file(stamp, files.shared.descriptor));
}

static void **slot_of(Cache *cache, Question question)
{
    return map_slot(&cache->ends,
                    hash_mix(hash_mix(hash_mix(0, question.kind), question.start), question.end));
}

// Returns where the next entry starts.
static size_t index_entry(Cache *cache, size_t start)
{
    const Entry *entry = (const Entry *)&ARRAY_AT(char, &cache->entries, start);
    *slot_of(cache, entry->question) = (void *)(start + sizeof(Question));
    return start + sizeof(Question) + answer_size(&entry->answer);
}

Cache *cache_open(DebugFiles files)
{
    const void *id;
    uint64_t stamp;
    ssize_t id_size = files.main.elf ? dwelf_elf_gnu_build_id(files.main.elf, &id) : 0;
    if (id_size <= 0 || !cache_files_are_possible() || !find_stamp(files, &stamp))
        return NULL;
    Cache *cache = allocate(sizeof *cache);
    char *digits = hexadecimal(id, id_size);
    cache->name = format("%s-%016" PRIx64, digits, stamp);
    free(digits);
    cache->entries = cache_files_read(cache->name);
    while (cache->saved_size < cache->entries.size)
        cache->saved_size = index_entry(cache, cache->saved_size);

    pthread_mutex_lock(&lock);
    cache->next = caches;
    caches = cache;
    pthread_mutex_unlock(&lock);
    return cache;
}

bool cache_is_empty(Cache *cache)
{
    return !cache || !cache->saved_size;
}

bool cache_find(Cache *cache, RequestKind kind, Query query, Array *output)
{
    if (!cache)
        return false;
    Question question = {kind, query.start, query.end};
    pthread_mutex_lock(&lock);
    size_t end = (size_t)*slot_of(cache, question);
    const Entry *entry =
        end ? (const Entry *)&ARRAY_AT(char, &cache->entries, end - sizeof question) : NULL;
    bool is_found = entry && memcmp(&entry->question, &question, sizeof question) == 0;
    if (is_found && output)
        array_append(output, &entry->answer, answer_size(&entry->answer));
    pthread_mutex_unlock(&lock);
    return is_found;
}

void cache_add(Cache *cache, RequestKind kind, Query query, const Answer *answer)
{
    if (!cache)
        return;
    pthread_mutex_lock(&lock);
    size_t start = cache->entries.size;
    if (start + sizeof(Question) + answer_size(answer) <= LARGEST_CACHE_FILE) {
        ARRAY_ADD(Question, &cache->entries, kind, query.start, query.end);
        array_append(&cache->entries, answer, answer_size(answer));
        index_entry(cache, start);
    }
    pthread_mutex_unlock(&lock);
}

void cache_save_all(void)
{
    bool has_written = false;
    pthread_mutex_lock(&lock);
    for (const Cache *cache = caches; cache; cache = cache->next)
        if (cache->entries.size > cache->saved_size)
            has_written |= cache_files_write(cache->name, &cache->entries);
    pthread_mutex_unlock(&lock);
    if (has_written)
        cache_files_trim();
}
