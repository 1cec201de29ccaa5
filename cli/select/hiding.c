// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/hiding.h"

#include "base/memory.h"
#include "base/text.h"
#include "names/spelling.h"
#include "select/runtimes.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !text_after(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

// A program may be installed among the libraries, as a compiler's passes are.
static bool is_system_object(const char *path)
{
    static const char *const directories[] = {"/lib/",       "/lib32/",     "/lib64/", "/usr/lib/",
                                              "/usr/lib32/", "/usr/lib64/", NULL};
    const char *name = path_tail(path, 1);
    return text_after(name, "vgpreload_") ||
           (starts_with_any(path, directories) && strstr(name, ".so"));
}

bool hiding_is_system_file(const char *path)
{
    static const char *const directories[] = {
        "/usr/include/", "/usr/lib/",        "/usr/lib64/", "/usr/bin/../", "/rustc/",
        "/rust/deps/",   "/cargo/registry/", "node:",       "<frozen ",     NULL};
    return starts_with_any(path, directories) || strstr(path, "/include/c++/") ||
           strstr(path, "/lib/rustlib/");
}

static bool is_system_name(Name name)
{
    static const char *const scopes[] = {"std::",     "__gnu_cxx::", "__cxxabiv1::",
                                         "core::",    "alloc::",     "__rust_",
                                         "__rustc::", "__rdl_",      NULL};
    const char *brief = spelling_brief(name);
    return starts_with_any(brief + (*brief == '<'), scopes);
}

// Where the file is known it decides, since a program may have a std::hash of its own. Rust's own
// libraries name theirs from the root of its repository.
bool hiding_is_system(const Symbol *symbol)
{
    if (is_system_object(symbol->object) || hiding_is_system_file(symbol->file))
        return true;
    bool has_own_file =
        strcmp(symbol->file, UNKNOWN_NAME) != 0 && !text_after(symbol->file, "library/");
    return !has_own_file && is_system_name(symbol->name);
}

static bool fits(const char *pattern, const char *text)
{
    return strcmp(pattern, text) == 0 || fnmatch(pattern, text, 0) == 0;
}

static bool fits_path(const char *pattern, const char *path)
{
    if (strcmp(path, UNKNOWN_NAME) == 0)
        return false;
    for (const char *slash = path; (slash = strchr(slash, '/'));) {
        if (fits(pattern, ++slash))
            return true;
    }
    return fits(pattern, path);
}

static bool fits_symbol(const char *pattern, const Symbol *symbol)
{
    if (strcmp(pattern, SYSTEM_PATTERN) == 0)
        return hiding_is_system(symbol);
    if (strcmp(pattern, RUNTIME_PATTERN) == 0)
        return runtimes_own(symbol);
    Name stable = spelling_across_builds(symbol->name);
    return fits(pattern, symbol->name) || fits(pattern, spelling_without_parameters(stable)) ||
           fits(pattern, spelling_brief(stable)) || fits_path(pattern, symbol->file) ||
           fits_path(pattern, symbol->object);
}

bool hiding_covers(Hiding *hiding, const Symbol *symbol)
{
    if (!hiding->has_matched)
        hiding->has_matched = allocate(hiding->patterns.count, sizeof(bool));
    bool is_covered = false;
    for (size_t i = 0; i < hiding->patterns.count; i++) {
        if (fits_symbol(hiding->patterns.items[i], symbol))
            is_covered = hiding->has_matched[i] = true;
    }
    return is_covered && !map_find(&hiding->spared, symbol);
}

void hiding_finish(Hiding *hiding)
{
    for (size_t i = 0; hiding->has_matched && i < hiding->patterns.count; i++) {
        if (!hiding->has_matched[i])
            message("warning: --hide=%s matches no function, file or object",
                    hiding->patterns.items[i]);
    }
    if (hiding->still_shown_in)
        message("warning: %s lacks stacks, so hidden functions that call visible ones are still "
                "shown",
                hiding->still_shown_in);
    if (hiding->unsure_in)
        message("warning: in %s, script functions that recurse through each other may have each "
                "other's self cost; record with 'arcgrind run --script' to keep it apart",
                hiding->unsure_in);
    free(hiding->has_matched);
    map_clear(&hiding->spared);
    list_free(&hiding->patterns);
    *hiding = (Hiding){0};
}
