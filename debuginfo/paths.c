// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *without_dots(const char *path)
{
    char *result = allocate(strlen(path) + 2), *end = result;
    if (*path == '/')
        *end++ = '/';
    const char *floor = end; // ".." removes nothing before this
    while (*(path += strspn(path, "/"))) {
        size_t length = strcspn(path, "/");
        bool is_up = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_up && end > floor) {
            for (end--; end > floor && end[-1] != '/';)
                end--;
        } else if (length != 1 || path[0] != '.') {
            end = mempcpy(end, path, length);
            *end++ = '/';
            floor = is_up ? end : floor;
        }
        path += length;
    }
    end[end > result + 1 ? -1 : 0] = '\0';
    return result;
}

// After a symbolic link, ".." does not undo the step before it.
static bool leads_elsewhere(const char *path, const char *shorter)
{
    struct stat file, other;
    return stat(path, &file) == 0 && (stat(shorter, &other) != 0 || file.st_ino != other.st_ino ||
                                      file.st_dev != other.st_dev);
}

// libdw has put the directory in front of the names of files that lie directly in it.
static bool lies_directly_in(const char *name, const char *directory)
{
    size_t length = strlen(directory);
    return strncmp(name, directory, length) == 0 && name[length] == '/';
}

char *path_spell(const char *name, const char *directory, unsigned version, Spelling spelling)
{
    // In DWARF 5, Callgrind puts a relative directory in front once more.
    bool repeats = spelling == SPELLING_CALLGRIND && version >= 5;
    bool is_whole = *name == '/' || !directory || !*directory ||
                    (!repeats && lies_directly_in(name, directory));
    return is_whole ? format("%s", name) : format("%s/%s", directory, name);
}

void path_tidy(char *path, Map *ambiguous)
{
    char *plain = without_dots(path), *chosen = plain;
    if (strstr(path, "/../")) {
        void **slot = map_slot(ambiguous, hash_text(path));
        if (!*slot)
            *slot = format("%s", leads_elsewhere(path, plain) ? path : plain);
        chosen = *slot;
    }
    memccpy(path, chosen, '\0', strlen(path) + 1);
    free(plain);
}
