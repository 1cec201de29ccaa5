// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/run_files.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "model/profile.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define GZIP_ENDING ".gz"

bool run_files_is_suffix(const char *text)
{
    static const char *const markers[] = {".p", ".", "-"}; // A child, a part, a thread.
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const char *digits = text_after(text, markers[i]);
        if (digits && is_digit(*digits))
            text = digits + strspn(digits, "0123456789");
    }
    return *text == '\0';
}

static bool holds_data(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0;
}

// Reads the first header and complains of nothing, since the file may be anything. Only a regular
// file can be read again afterwards.
static RunFile glance_at(const char *path, uint64_t *pid)
{
    enum { MOST_PIECES = 4096, PIECE_SIZE = 1024 }; // Room for the longest command line.
    RunFile file = {.path = name_of(path)};
    gzFile in = holds_data(path) ? gzopen(path, "re") : NULL;
    char line[PIECE_SIZE];
    bool is_profile = false;
    uint64_t version = 0;
    for (int i = 0; in && i < MOST_PIECES && gzgets(in, line, sizeof line); i++) {
        line[strcspn(line, "\r\n")] = '\0';
        is_profile |= strstr(line, "# callgrind format") != NULL;
        const char *value = NULL;
        if ((*line && !is_profile) || text_after(line, "events:"))
            break;
        if ((value = text_after(line, FORMAT_COMMENT)))
            parse_number(value, &version);
        else if ((value = text_after(line, "pid: ")))
            parse_number(value, pid);
        else if ((value = text_after(line, "desc: Trigger: ")))
            file.trigger = name_of(value);
        else if ((value = text_after(line, "desc: ")))
            origin_read_description(&file.origin, value);
        else
            origin_read_comment(&file.origin, line);
    }
    if (in)
        gzclose(in);
    if (version != FORMAT_VERSION || !origin_is_known(&file.origin))
        file.origin = (Origin){0};
    return file;
}

static void add_file(RunFiles *files, RunFile file)
{
    if ((files->count & (files->count - 1)) == 0)
        files->items = reallocate(files->items, 2 * files->count + 1, sizeof *files->items);
    files->items[files->count++] = file;
}

static size_t length_without_gzip(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && strcmp(ending, GZIP_ENDING) == 0 ? (size_t)(ending - name) : strlen(name);
}

// Whether the name is the model's with a suffix. Where the model has `pid`, which may be NULL, any
// number will do, since that may have been a %p.
static bool is_named_like(const char *name, const char *model, const char *pid)
{
    for (const char *end = model + length_without_gzip(model); model < end;) {
        if (pid && text_after(model, pid) && is_digit(*name)) {
            model += strspn(model, "0123456789");
            name += strspn(name, "0123456789");
        } else if (*name++ != *model++) {
            return false;
        }
    }
    char *suffix = string_copy(name, length_without_gzip(name));
    bool is_suffix = run_files_is_suffix(suffix);
    free(suffix);
    return is_suffix;
}

typedef struct {
    RunFiles files;
    Map glances; // Of RunFile. The ranks of a job may be each other's neighbours.
} Search;

// The files of any run that are named like this one, apart from main files.
static RunFiles neighbours_of(Search *search, const char *name, const char *pid)
{
    RunFiles found = {0};
    const char *model = path_tail(name, 1);
    char *directory = string_copy(name, (size_t)(model - name));
    DIR *entries = opendir(*directory ? directory : ".");
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        if (!is_named_like(entry->d_name, model, pid))
            continue;
        char *text = string_format("%s%s", directory, entry->d_name);
        Name path = name_of(text);
        free(text);
        RunFile *file = map_find(&search->glances, &path);
        if (!file)
            *(file = map_get(&search->glances, &path)) = glance_at(path, &(uint64_t){0});
        if (file->origin.run && !file->origin.starts_main_file)
            add_file(&found, *file);
    }
    if (entries)
        closedir(entries);
    free(directory);
    return found;
}

// Children come in the order of their names, which is that of their ids.
static int compare_files(const void *left, const void *right)
{
    const RunFile *a = left;
    const RunFile *b = right;
    int order = compare_counts(a->origin.parent != 0, b->origin.parent != 0);
    if (order == 0 && a->origin.parent == 0)
        order = compare_counts(a->origin.sequence, b->origin.sequence);
    return order ? order : strverscmp(a->path, b->path);
}

static int compare_sequences(const void *left, const void *right)
{
    return compare_counts(((const RunFile *)left)->origin.sequence,
                          ((const RunFile *)right)->origin.sequence);
}

// The last file of a process has the shortest name, and so comes first by name.
static void sort_files(RunFile *files, size_t count)
{
    qsort(files, count, sizeof *files, compare_files);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && files[end].origin.process == files[first].origin.process)
            end++;
        qsort(files + first, end - first, sizeof *files, compare_sequences);
    }
}

static Name latest_run(const RunFiles *files)
{
    Name latest = NULL;
    for (size_t i = 0; i < files->count; i++) {
        if (!latest || strverscmp(files->items[i].origin.run, latest) > 0)
            latest = files->items[i].origin.run;
    }
    return latest;
}

static void add_name(Search *search, const char *name)
{
    uint64_t pid = 0;
    RunFile own = glance_at(name, &pid);
    struct stat status;
    bool is_absent = stat(name, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0);
    RunFiles found = {0};
    if (own.origin.starts_main_file || is_absent)
        found = neighbours_of(search, name, is_absent ? NULL : number_plain(pid).text);
    Name run = is_absent ? latest_run(&found) : own.origin.run;

    RunFiles *files = &search->files;
    size_t first = files->count;
    if (!is_absent || !run)
        add_file(files, own);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].origin.run == run)
            add_file(files, found.items[i]);
    }
    for (size_t i = first; run && (is_absent || own.origin.starts_main_file) && i < files->count;
         i++)
        files->items[i].run_name = name_of(name);
    sort_files(files->items + first, files->count - first);
    free(found.items);
}

static bool is_left_over(const RunFile *file, const Map *names, const Map *runs)
{
    if (file->run_name || !file->origin.run || map_find(runs, &file->origin.run))
        return false;
    for (const char *end = file->path; (end = strpbrk(end + 1, ".-"));) {
        Name name = name_intern(file->path, (size_t)(end - file->path));
        if (run_files_is_suffix(end) && map_find(names, &name)) {
            message("warning: %s is left out, since it is of another run than %s", file->path,
                    name);
            return true;
        }
    }
    return false;
}

static void drop_left_overs(RunFiles *files)
{
    Map names = map_new(sizeof(Name), sizeof(Name));
    Map runs = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].run_name) {
            map_number(&names, &files->items[i].run_name);
            map_number(&runs, &files->items[i].origin.run);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (!is_left_over(&files->items[i], &names, &runs))
            files->items[kept++] = files->items[i];
    }
    files->count = kept;
    map_clear(&names);
    map_clear(&runs);
}

RunFiles run_files_find(char *const *names, size_t count)
{
    Search search = {.glances = map_new(sizeof(Name), sizeof(RunFile))};
    for (size_t i = 0; i < count; i++)
        add_name(&search, names[i]);
    drop_left_overs(&search.files);
    map_clear(&search.glances);
    return search.files;
}
