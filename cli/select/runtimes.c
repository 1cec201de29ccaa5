// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/runtimes.h"

#include "base/memory.h"
#include "base/text.h"
#include "names/script_names.h"
#include "names/spelling.h"

#include <fnmatch.h>
#include <string.h>

const RuntimeObject runtime_objects[] = {
    {"python", RUNTIME_PYTHON},    {"python?", RUNTIME_PYTHON},
    {"python?.*", RUNTIME_PYTHON}, {"libpython?*.so*", RUNTIME_PYTHON},
    {"node", RUNTIME_NODE},        {"nodejs", RUNTIME_NODE},
    {"libnode.so*", RUNTIME_NODE}, {0},
};

Runtime runtimes_of_object(const char *path)
{
    const RuntimeObject *object = runtime_objects;
    while (object->pattern && fnmatch(object->pattern, path_tail(path, 1), 0) != 0)
        object++;
    return object->runtime;
}

static bool is_language_library(const char *path)
{
    static const char *const prefixes[] = {"libc.so",       "libm.so",      "libdl.so",
                                           "libpthread.so", "libstdc++.so", "libgcc_s.so",
                                           "ld-linux",      "ld-musl",      "vgpreload_"};
    bool is_listed = false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        is_listed |= text_after(path_tail(path, 1), prefixes[i]) != NULL;
    return is_listed;
}

// Two functions of the C library stay, to hold what the interpreter does outside any script.
bool runtimes_own(const Symbol *symbol)
{
    if (strcmp(symbol->object, UNKNOWN_NAME) == 0)
        return spelling_is_address(symbol->name) || script_names_is_engine(symbol->name);
    if (strcmp(symbol->name, "(below main)") == 0 || strcmp(symbol->name, "start_thread") == 0)
        return false;
    return runtimes_of_object(symbol->object) != RUNTIME_NONE ||
           is_language_library(symbol->object);
}

bool runtimes_is_script(const Symbol *symbol)
{
    return strcmp(symbol->object, UNKNOWN_NAME) == 0 && strcmp(symbol->file, UNKNOWN_NAME) != 0;
}
