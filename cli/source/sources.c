// SPDX-License-Identifier: GPL-2.0-or-later
#include "source/sources.h"

#include "base/memory.h"
#include "base/text.h"
#include "source/source_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Name name;
    Source *source;
} KnownSource;

Sources sources_new(const Profile *profile, Operands files, const List *directories)
{
    Sources sources = {
        profile, directories, false, {0}, map_new(sizeof(Name), sizeof(KnownSource))};
    clock_gettime(CLOCK_REALTIME, &sources.recorded);
    for (size_t i = 0; i < files.count; i++) {
        struct stat status;
        if (stat(files.items[i], &status) == 0 && status.st_size > 0 &&
            time_is_later(sources.recorded, status.st_mtim))
            sources.recorded = status.st_mtim;
    }
    return sources;
}

void sources_free(Sources *sources)
{
    for (size_t i = 0; i < sources->known.count; i++) {
        Source *source = ((KnownSource *)map_at(&sources->known, i))->source;
        list_free(&source->lines);
        free(source);
    }
    map_clear(&sources->known);
}

// The rest of a real path from its slash on, or NULL if it is not below the directory.
static const char *path_below(const char *path, const char *directory)
{
    char *real = realpath(directory, NULL);
    const char *rest = real ? text_after(path, strcmp(real, "/") == 0 ? "" : real) : NULL;
    free(real);
    return rest && *rest == '/' ? rest : NULL;
}

// Links are resolved, so neither they nor ".." lead out. The working directory may be a home, so
// what is hidden there, as .ssh and .env are, is left alone.
static bool is_public(const Sources *sources, const char *path)
{
    static const char *const headers[] = {"/usr/include", "/usr/local/include", "/usr/lib/gcc",
                                          "/usr/lib/clang", "/usr/lib/rustlib"};
    char *real = realpath(path, NULL);
    if (!real)
        return false;
    const char *rest = path_below(real, ".");
    bool is_allowed = (rest && !strstr(rest, "/.")) || text_after(real, "/usr/lib/llvm-");
    for (size_t i = 0; i < sources->directories->count; i++)
        is_allowed |= path_below(real, sources->directories->items[i]) != NULL;
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        is_allowed |= path_below(real, headers[i]) != NULL;
    free(real);
    return is_allowed;
}

static void try_path(const Sources *sources, Source *source, const char *path)
{
    struct timespec modified;
    if (source_has_text(source) || !source_file_exists(path, &modified))
        return;
    if (sources->is_confined && !is_public(sources, path)) {
        source->state = SOURCE_PRIVATE;
        return;
    }
    Name digest = source_file_read(path, &source->lines);
    if (!digest)
        return;
    source->path = name_of(path);
    if (!source->digest) {
        source->state =
            time_is_later(modified, sources->recorded) ? SOURCE_NEWER : SOURCE_UNCHECKED;
    } else if (digest == source->digest) {
        source->state = SOURCE_SURE;
    } else {
        source->state = SOURCE_CHANGED;
        list_free(&source->lines);
    }
}

static Source load(const Sources *sources, Name name)
{
    const RecordedSource *recorded = map_find(&sources->profile->sources, &name);
    Source source = {name, SOURCE_MISSING, name, recorded ? recorded->digest : NULL, {0}};
    if (recorded && recorded->text) {
        source.state = SOURCE_SURE;
        for (const char *line = recorded->text; *line; line = strchr(line, '\n') + 1)
            list_take(&source.lines, string_copy(line, strcspn(line, "\n")));
    }
    for (const char *tail = name; *tail && !source_has_text(&source); tail = strchrnul(tail, '/')) {
        tail += strspn(tail, "/");
        for (size_t i = 0; i < sources->directories->count; i++) {
            char *path = string_format("%s/%s", sources->directories->items[i], tail);
            try_path(sources, &source, path);
            free(path);
        }
    }
    try_path(sources, &source, name);
    return source;
}

const Source *sources_find(Sources *sources, Name name)
{
    KnownSource *known = map_get(&sources->known, &name);
    if (!known->source) {
        known->source = allocate(1, sizeof(Source));
        *known->source = load(sources, name);
    }
    return known->source;
}
