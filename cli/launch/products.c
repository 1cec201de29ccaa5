// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/products.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "read/run_files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Writing or replacing a file changes at least one of these.
typedef struct {
    uint64_t inode, size, seconds, nanoseconds;
} Version;

static const char *look_up(char *const *environment, const char *name, size_t length)
{
    for (; *environment; environment++) {
        if (strncmp(*environment, name, length) == 0 && (*environment)[length] == '=')
            return *environment + length + 1;
    }
    return "";
}

// Stands in a name for a number that only the run knows.
#define ANY_NUMBER '\1'

// A pid of 0 is not yet known, and %n never is, since the core counts its uses in all options.
// Valgrind itself reports a malformed pattern.
static char *expand(const Products *products, pid_t pid)
{
    char *name = NULL;
    size_t length = 0;
    FILE *out = string_stream(&name, &length);
    for (const char *next = products->pattern; *next; next++) {
        const char *variable = text_after(next, "%q{");
        if (variable && strchr(variable, '}')) {
            next = strchr(variable, '}');
            fputs(look_up(products->environment, variable, (size_t)(next - variable)), out);
        } else if (text_after(next, "%p") && pid) {
            fprintf(out, "%d", (int)pid);
            next++;
        } else if (text_after(next, "%p") || text_after(next, "%n")) {
            fputc(ANY_NUMBER, out);
            next++;
        } else {
            fputc(*next, out);
            next += text_after(next, "%%") != NULL;
        }
    }
    fclose(out);
    return name;
}

// A shell pattern for the paths that start like the name.
static char *shell_pattern(const char *name)
{
    char *pattern = allocate(2 * strlen(name) + 2, 1);
    char *out = pattern;
    bool ends_in_wildcard = false;
    for (; *name; name++) {
        ends_in_wildcard = *name == ANY_NUMBER;
        if (strchr("*?[\\", *name))
            *out++ = '\\';
        *out++ = (char)(ends_in_wildcard ? '*' : *name);
    }
    *out = ends_in_wildcard ? '\0' : '*';
    return pattern;
}

static int compare_paths(const void *left, const void *right)
{
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

static List list_candidates(const Products *products, pid_t pid)
{
    char *name = expand(products, pid);
    char *pattern = shell_pattern(name);
    free(name);
    List paths = {0};
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) == 0) {
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, compare_paths);
        list_add_all(&paths, found.gl_pathv);
        globfree(&found);
    }
    free(pattern);
    return paths;
}

static bool version_of(const char *path, Version *version)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *version = (Version){status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec,
                         (uint64_t)status.st_mtim.tv_nsec};
    return true;
}

Products products_watch(const char *pattern, char *const *environment)
{
    Products products = {pattern, environment, map_new(sizeof(Version), sizeof(Version))};
    List paths = list_candidates(&products, 0);
    for (size_t i = 0; i < paths.count; i++) {
        Version version;
        if (version_of(paths.items[i], &version))
            map_number(&products.earlier, &version);
    }
    list_free(&paths);
    return products;
}

// Where the path's suffix starts, or NULL if it is not the name with a suffix. Recurses once for
// each unknown number, which may be followed by more digits.
// NOLINTNEXTLINE(misc-no-recursion)
static const char *suffix_of(const char *path, const char *name)
{
    for (; *name && *name != ANY_NUMBER; name++) {
        if (*path++ != *name)
            return NULL;
    }
    if (!*name)
        return run_files_is_suffix(path) ? path : NULL;
    const char *suffix = NULL;
    while (!suffix && is_digit(*path))
        suffix = suffix_of(++path, name + 1);
    return suffix;
}

static bool is_new(const Products *products, const char *path)
{
    Version version;
    return version_of(path, &version) && !map_find(&products->earlier, &version);
}

static bool discard(const char *path)
{
    struct stat status;
    bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    // /dev/stdout can lead to a regular file, which is not ours.
    return !text_after(path, "/dev/") && !text_after(path, "/proc/") &&
           ((!is_link && unlink(path) == 0) || truncate(path, 0) == 0);
}

// Children can have written their files before the first process was killed.
char *products_find_name(Products *products, pid_t pid, bool was_signalled)
{
    char *expanded = expand(products, pid);
    List candidates = list_candidates(products, pid);
    char *name = NULL;
    for (size_t i = 0; !name && i < candidates.count; i++) {
        const char *path = candidates.items[i];
        const char *suffix = suffix_of(path, expanded);
        if (suffix && is_new(products, path))
            name = string_copy(path, (size_t)(suffix - path));
    }
    const char *main_file = name ? name : expanded;
    Version version;
    if (version_of(main_file, &version) && version.size > 0 && !is_new(products, main_file)) {
        if (was_signalled && discard(main_file)) {
            message("warning: the program was killed before it wrote %s, so the profile that an "
                    "earlier run left there has been removed",
                    main_file);
        } else {
            free(name);
            name = NULL;
        }
    }
    list_free(&candidates);
    free(expanded);
    map_clear(&products->earlier);
    return name;
}

char *products_own_name(const char *pattern)
{
    char *name = expand(&(Products){.pattern = pattern, .environment = environ}, getpid());
    if (strchr(name, ANY_NUMBER)) {
        free(name);
        fail("only Valgrind can expand the %%n in %s", pattern);
    }
    return name;
}
