// SPDX-License-Identifier: GPL-2.0-or-later
#include "source/source.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { TAB_WIDTH = 8 };

static char *expand_tabs(const char *line)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    for (size_t column = 0; *line && *line != '\n' && strcmp(line, "\r\n") != 0;) {
        const char *start = line;
        size_t width = utf8_advance(&line);
        if (*start == '\t')
            width = (size_t)fprintf(out, "%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
        else
            fwrite(start, 1, (size_t)(line - start), out);
        column += width;
    }
    fclose(out);
    return text;
}

// Only regular files will do: a profile may name a pipe or a device, which would never end.
static bool try_path(Source *source, const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (!file)
        return false;
    source->path = string_format("%s", path);
    source->modified = status.st_mtim;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) >= 0)
        list_take(&source->lines, expand_tabs(line));
    free(line);
    fclose(file);
    return true;
}

Source source_load(const char *name, const List *directories)
{
    Source source = {0};
    for (const char *tail = name; *tail && !source.path; tail = strchrnul(tail, '/')) {
        tail += strspn(tail, "/");
        for (size_t i = 0; i < directories->count && !source.path; i++) {
            char *path = string_format("%s/%s", directories->items[i], tail);
            try_path(&source, path);
            free(path);
        }
    }
    if (!source.path)
        try_path(&source, name);
    return source;
}

const char *source_find_older(const Source *source, char *const *paths, size_t count)
{
    for (size_t i = 0; source->path && i < count; i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0 || status.st_size == 0)
            continue;
        if (source->modified.tv_sec > status.st_mtim.tv_sec ||
            (source->modified.tv_sec == status.st_mtim.tv_sec &&
             source->modified.tv_nsec > status.st_mtim.tv_nsec))
            return paths[i];
    }
    return NULL;
}

void source_free(Source *source)
{
    free(source->path);
    list_free(&source->lines);
}
