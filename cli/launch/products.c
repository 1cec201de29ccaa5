// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/products.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

// With a pid of 0, only as far as the first %p. Valgrind itself reports a malformed pattern.
char *products_name(const Products *products, pid_t pid)
{
    char *name = NULL;
    size_t length = 0;
    FILE *out = string_stream(&name, &length);
    for (const char *next = products->pattern; *next && (pid || !text_after(next, "%p")); next++) {
        const char *variable = text_after(next, "%q{");
        if (variable && strchr(variable, '}')) {
            next = strchr(variable, '}');
            fputs(look_up(products->environment, variable, (size_t)(next - variable)), out);
        } else if (text_after(next, "%p")) {
            fprintf(out, "%d", (int)pid);
            next++;
        } else {
            fputc(*next, out);
            next += text_after(next, "%%") != NULL;
        }
    }
    fclose(out);
    return name;
}

static List list_starting_with(const char *prefix)
{
    const char *base = path_tail(prefix, 1);
    char *directory = string_format("%.*s.", (int)(base - prefix), prefix);
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, versionsort);
    List paths = {0};
    for (int i = 0; i < count; i++) {
        const char *suffix = text_after(entries[i]->d_name, base);
        if (suffix)
            list_take(&paths, string_format("%s%s", prefix, suffix));
        free(entries[i]);
    }
    free(entries);
    free(directory);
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
    char *prefix = products_name(&products, 0);
    List paths = list_starting_with(prefix);
    for (size_t i = 0; i < paths.count; i++) {
        Version version;
        if (version_of(paths.items[i], &version))
            map_number(&products.earlier, &version);
    }
    list_free(&paths);
    free(prefix);
    return products;
}

static bool is_numbered_suffix(const char *suffix)
{
    static const char *const markers[] = {".p", ".", "-"}; // A child, a part, a thread.
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const char *digits = text_after(suffix, markers[i]);
        if (digits && is_digit(*digits))
            suffix = digits + strspn(digits, "0123456789");
    }
    return *suffix == '\0';
}

List products_collect(Products *products, pid_t pid)
{
    char *name = products_name(products, pid);
    List candidates = list_starting_with(name);
    List paths = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        Version version;
        if (is_numbered_suffix(candidates.items[i] + strlen(name)) &&
            version_of(candidates.items[i], &version) && !map_find(&products->earlier, &version))
            list_add(&paths, candidates.items[i]);
    }
    list_free(&candidates);
    free(name);
    map_clear(&products->earlier);
    return paths;
}
