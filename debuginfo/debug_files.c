// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/debug_files.h"

#include "debuginfo/containers.h"
#include "debuginfo/sections.h"

#include <dlfcn.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_DEBUG_PATH "/usr/lib/debug"

// The right debug file has the build id or, if there is none, the checksum.
typedef struct {
    const char *name; // or NULL
    const void *build_id;
    ssize_t build_id_size;
    GElf_Word checksum;
} Link;

static const char *extra_debug_path;
static bool asks_debuginfod;

void debug_files_configure(const char *extra_path, bool uses_debuginfod)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    extra_debug_path = extra_path;
    asks_debuginfod = uses_debuginfod && servers && *servers;
    elf_version(EV_CURRENT);
}

static ElfFile begin_file(int descriptor)
{
    Elf *elf = descriptor < 0 ? NULL : elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
    if (!elf && descriptor >= 0)
        close(descriptor);
    return (ElfFile){elf, descriptor};
}

static void end_file(ElfFile file)
{
    if (file.elf) {
        elf_end(file.elf);
        close(file.descriptor);
    }
}

static bool has_dwarf(Elf *elf)
{
    return sections_has(elf, "info") || sections_has(elf, "str");
}

static bool is_linked_file(Elf *elf, const Link *link)
{
    if (link->build_id_size > 0) {
        const void *id;
        return dwelf_elf_gnu_build_id(elf, &id) == link->build_id_size &&
               memcmp(id, link->build_id, link->build_id_size) == 0;
    }
    size_t size;
    const char *bytes = elf_rawfile(elf, &size);
    return bytes && crc32_z(0, (const Bytef *)bytes, size) == link->checksum;
}

static void try_descriptor(ElfFile *found, const Link *link, int descriptor)
{
    ElfFile file = begin_file(descriptor);
    if (file.elf && has_dwarf(file.elf) && is_linked_file(file.elf, link))
        *found = file;
    else
        end_file(file);
}

// Frees the path. Opening does not block, should it name a pipe.
static void try_path(ElfFile *found, const Link *link, char *path)
{
    if (!found->elf)
        try_descriptor(found, link, open(path, O_RDONLY | O_NONBLOCK));
    free(path);
}

static void try_build_id(ElfFile *found, const Link *link, const char *root)
{
    char *digits = hexadecimal(link->build_id, link->build_id_size);
    try_path(found, link, format("%s/.build-id/%.2s/%s.debug", root, digits, digits + 2));
    free(digits);
}

static void try_below(ElfFile *found, const Link *link, const char *root, const char *directory)
{
    if (link->build_id_size > 0)
        try_build_id(found, link, root);
    if (!link->name)
        return;
    try_path(found, link, format("%s%s/%s", root, directory, link->name));
    // Packages from before /lib became a link to /usr/lib.
    if (strncmp(directory, "/usr/", strlen("/usr/")) == 0)
        try_path(found, link, format("%s%s/%s", root, directory + strlen("/usr"), link->name));
    try_path(found, link, format("%s/%s", root, link->name));
}

// The library is loaded only here, as it brings a whole HTTP client with it.
static void try_debuginfod(ElfFile *found, const Link *link)
{
    void *library = dlopen("libdebuginfod.so.1", RTLD_LAZY);
    if (!library)
        return;
    void *(*begin)(void) = dlsym(library, "debuginfod_begin");
    int (*find)(void *, const void *, int, char **) = dlsym(library, "debuginfod_find_debuginfo");
    void (*end)(void *) = dlsym(library, "debuginfod_end");
    void *client = begin();
    if (client) {
        try_descriptor(found, link, find(client, link->build_id, (int)link->build_id_size, NULL));
        end(client);
    }
}

// The link is in a file of this directory.
static ElfFile follow(const Link *link, const char *directory)
{
    ElfFile found = {0};
    if (link->name && link->name[0] == '/') {
        try_path(&found, link, format("%s", link->name));
    } else if (link->name) {
        try_path(&found, link, format("%s/%s", directory, link->name));
        try_path(&found, link, format("%s/.debug/%s", directory, link->name));
    }
    try_below(&found, link, SYSTEM_DEBUG_PATH, directory);
    if (extra_debug_path)
        try_below(&found, link, extra_debug_path, directory);
    if (!found.elf && asks_debuginfod && link->build_id_size > 0)
        try_debuginfod(&found, link);
    return found;
}

// As the helper sees it, which differs from the program's view after chroot.
static char *directory_of(int descriptor)
{
    char *link = format("/proc/self/fd/%d", descriptor);
    char path[PATH_MAX] = "";
    char *slash = readlink(link, path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
    free(link);
    return format("%.*s", slash ? (int)(slash - path) : 0, path);
}

// The link is a name that ends in NUL, and then a build id.
static ElfFile find_shared_part(ElfFile file, char **problem)
{
    const Elf_Data *data = sections_data(file.elf, ".gnu_debugaltlink");
    const char *end = data && data->d_buf ? memchr(data->d_buf, '\0', data->d_size) : NULL;
    if (!end)
        return (ElfFile){0};
    Link link = {.name = data->d_buf, .build_id = end + 1};
    link.build_id_size = link.name + data->d_size - (end + 1);
    char *directory = directory_of(file.descriptor);
    ElfFile found = follow(&link, directory);
    free(directory);
    if (!found.elf)
        *problem = format("its shared part %s is missing, or from another build", link.name);
    return found;
}

// The file stays open for as long as the helper runs, unless this fails.
static Dwarf *begin_dwarf(ElfFile file, char **problem)
{
    sections_prepare(file.elf);
    Dwarf *dwarf = dwarf_begin_elf(file.elf, DWARF_C_READ, NULL);
    if (!dwarf) {
        int elf_error = elf_errno();
        *problem = format("%s", elf_error ? elf_errmsg(elf_error) : dwarf_errmsg(-1));
        end_file(file);
    }
    return dwarf;
}

// Distributions link nearly every file to a debug file that is seldom installed. Debian names it by
// the build id, which gives its files away wherever they are copied.
static bool is_from_distribution(const Link *link, const char *directory)
{
    if (link->build_id_size > 1 &&
        strspn(link->name, "0123456789abcdef") == 2 * (size_t)(link->build_id_size - 1))
        return true;
    static const char *const prefixes[] = {"/usr/", "/lib", "/bin", "/sbin"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(directory, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static ElfFile find_separate_file(ElfFile file, char **problem)
{
    Link link = {0};
    link.name = dwelf_elf_gnu_debuglink(file.elf, &link.checksum);
    link.build_id_size = dwelf_elf_gnu_build_id(file.elf, &link.build_id);
    char *directory = directory_of(file.descriptor);
    ElfFile found = follow(&link, directory);
    if (!found.elf && link.name && !is_from_distribution(&link, directory))
        *problem = format("its debug file %s is missing, or from another build", link.name);
    free(directory);
    end_file(file);
    return found;
}

DebugFiles debug_files_find(int descriptor, char **problem)
{
    ElfFile file = begin_file(descriptor);
    if (!file.elf)
        *problem = format("%s", elf_errmsg(-1));
    else if (!has_dwarf(file.elf))
        file = find_separate_file(file, problem);
    return (DebugFiles){file, file.elf ? find_shared_part(file, problem) : (ElfFile){0}};
}

Dwarf *debug_files_read(DebugFiles files, char **problem)
{
    Dwarf *dwarf = files.main.elf ? begin_dwarf(files.main, problem) : NULL;
    if (dwarf && files.shared.elf)
        dwarf_setalt(dwarf, begin_dwarf(files.shared, problem));
    return dwarf;
}
