// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/objects.h"

#include "debuginfo/debug_files.h"
#include "debuginfo/sections.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Object object;
    pthread_mutex_t lock;
    int descriptor;   // -1 once its debug files have been sought
    DebugFiles files; // empty once they have been opened
} Record;

static Map records;
static pthread_mutex_t records_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t record_added = PTHREAD_COND_INITIALIZER;

static Object *lock_and_find(Record *record)
{
    pthread_mutex_lock(&record->lock);
    Object *object = &record->object;
    if (record->descriptor >= 0) {
        object->image = elf_begin(record->descriptor, ELF_C_READ_MMAP, NULL);
        elf_cntl(object->image, ELF_C_FDDONE);
        record->files = debug_files_find(record->descriptor, &object->problem);
        object->cache = object->problem ? NULL : cache_open(record->files);
    }
    record->descriptor = -1;
    return object;
}

void object_open_dwarf(Object *object)
{
    Record *record = (Record *)object;
    if (!record->files.main.elf)
        return;
    object->dwarf = debug_files_read(record->files, &object->problem);
    object->has_supplement = object->dwarf && sections_has(dwarf_getelf(object->dwarf), "sup");
    record->files = (DebugFiles){0};
}

// If earlier runs have left answers, they will probably do.
static void *open_early(void *record)
{
    Object *object = lock_and_find(record);
    if (cache_is_empty(object->cache))
        object_open_dwarf(object);
    objects_unlock(object);
    return NULL;
}

void objects_add(uint64_t id, int descriptor)
{
    pthread_mutex_lock(&records_lock);
    void **slot = map_slot(&records, id);
    if (*slot) {
        close(descriptor);
    } else {
        Record *record = *slot = allocate(sizeof *record);
        *record = (Record){.lock = PTHREAD_MUTEX_INITIALIZER, .descriptor = descriptor};
        if (descriptor < 0)
            record->object.problem = format("too many files are open");
        pthread_t thread;
        if (pthread_create(&thread, NULL, open_early, record) == 0)
            pthread_detach(thread);
        pthread_cond_broadcast(&record_added);
    }
    pthread_mutex_unlock(&records_lock);
}

// A question travels on another socket than the file, and may overtake it.
Object *objects_lock(uint64_t id)
{
    pthread_mutex_lock(&records_lock);
    void **slot = map_slot(&records, id);
    while (!*slot)
        pthread_cond_wait(&record_added, &records_lock);
    pthread_mutex_unlock(&records_lock);
    return lock_and_find(*slot);
}

void objects_unlock(Object *object)
{
    pthread_mutex_unlock(&((Record *)object)->lock);
}

void object_note_problem(Object *object, char *problem)
{
    if (object->problem)
        free(problem);
    else
        object->problem = problem;
}

void object_note_damage(Object *object)
{
    object_note_problem(object, format("%s", dwarf_errmsg(-1)));
}
