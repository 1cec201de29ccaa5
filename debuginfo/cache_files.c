// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/cache_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

// Counting small files as larger ones keeps the directory quick to list.
enum { MOST_BYTES = 256 << 20, LEAST_COUNTED_SIZE = 256 << 10 };

// A file is the contents and then their checksum. One that is being written has more to its name.
#define SUFFIX ".answers"

static int directory = -1;

static bool is_ours(int file, struct stat *status)
{
    return fstat(file, status) == 0 && status->st_uid == geteuid();
}

// Under sudo, HOME may be another user's, who could not use or remove what root made there.
static int enter(int parent, const char *name)
{
    struct stat status;
    if (is_ours(parent, &status))
        mkdirat(parent, name, S_IRWXU);
    int child = openat(parent, name, O_PATH | O_DIRECTORY);
    close(parent);
    return child;
}

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

// Harnesses often clear the environment.
static char *directory_path(void)
{
    const char *caches = absolute_variable("XDG_CACHE_HOME"), *home = absolute_variable("HOME");
    if (caches)
        return format("%s/arcgrind", caches);
    const struct passwd *user = home ? NULL : getpwuid(geteuid());
    return home || user ? format("%s/.cache/arcgrind", home ? home : user->pw_dir) : NULL;
}

void cache_files_init(void)
{
    char *path = directory_path(), *rest;
    if (!path)
        return;
    int found = open("/", O_PATH | O_DIRECTORY);
    for (const char *name = strtok_r(path, "/", &rest); name; name = strtok_r(NULL, "/", &rest))
        found = enter(found, name);
    free(path);
    struct stat status;
    if (is_ours(found, &status))
        directory = openat(found, ".", O_RDONLY | O_DIRECTORY);
    close(found);
}

bool cache_files_are_possible(void)
{
    return directory >= 0;
}

// It covers the name, so that no file can pass for another.
static uint64_t checksum(const char *name, const Array *contents)
{
    return hash_mix(hash_text(name), crc32_z(0, contents->bytes, contents->size));
}

static Array read_checked(int file, const char *name, size_t size)
{
    Array contents = {allocate(size), size, size};
    uint64_t sum;
    struct iovec pieces[] = {{contents.bytes, size}, {&sum, sizeof sum}};
    if (readv(file, pieces, COUNT_OF(pieces)) != (ssize_t)(size + sizeof sum) ||
        sum != checksum(name, &contents))
        array_free(&contents);
    return contents;
}

Array cache_files_read(const char *name)
{
    char *path = format("%s" SUFFIX, name);
    int file = openat(directory, path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    free(path);
    struct stat status;
    Array contents = {0};
    if (is_ours(file, &status) && status.st_size > (off_t)sizeof(uint64_t) &&
        status.st_size - sizeof(uint64_t) <= LARGEST_CACHE_FILE) {
        contents = read_checked(file, name, status.st_size - sizeof(uint64_t));
        futimens(file, NULL); // marks it as used
    }
    close(file);
    return contents;
}

// Other runs may be reading the old file, or writing their own.
bool cache_files_write(const char *name, const Array *contents)
{
    char *path = format("%s" SUFFIX, name), *temporary = format("%s.%d", path, getpid());
    int file = openat(directory, temporary, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    uint64_t sum = checksum(name, contents);
    struct iovec pieces[] = {{contents->bytes, contents->size}, {&sum, sizeof sum}};
    bool is_written =
        writev(file, pieces, COUNT_OF(pieces)) == (ssize_t)(contents->size + sizeof sum) &&
        renameat(directory, temporary, directory, path) == 0;
    if (!is_written)
        unlinkat(directory, temporary, 0);
    close(file);
    free(temporary);
    free(path);
    return is_written;
}

typedef struct {
    char *name;
    struct timespec used;
    off_t size;
} Listed;

static int compare_newest_first(const void *left, const void *right)
{
    struct timespec a = ((const Listed *)left)->used, b = ((const Listed *)right)->used;
    return a.tv_sec != b.tv_sec ? ORDER(b.tv_sec, a.tv_sec) : ORDER(b.tv_nsec, a.tv_nsec);
}

static Array list_files(void)
{
    Array files = {0};
    DIR *listing = fdopendir(dup(directory));
    if (!listing)
        return files;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strstr(entry->d_name, SUFFIX) &&
            fstatat(directory, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            ARRAY_ADD(Listed, &files, format("%s", entry->d_name), status.st_mtim, status.st_size);
    closedir(listing);
    return files;
}

void cache_files_trim(void)
{
    Array files = list_files();
    if (files.size)
        qsort(files.bytes, ARRAY_COUNT(Listed, &files), sizeof(Listed), compare_newest_first);
    off_t total = 0;
    for (size_t i = 0; i < ARRAY_COUNT(Listed, &files); i++) {
        Listed file = ARRAY_AT(Listed, &files, i);
        total += MAX(file.size, LEAST_COUNTED_SIZE);
        if (total > MOST_BYTES)
            unlinkat(directory, file.name, 0);
        free(file.name);
    }
    array_free(&files);
}
