// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/symbol.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

void calls_add(Calls *sum, Calls calls)
{
    sum->count = saturating_add(sum->count, calls.count);
    sum->is_estimate |= calls.is_estimate;
}

int symbol_compare(const Symbol *a, const Symbol *b)
{
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->file, b->file);
    return order ? order : strcmp(a->object, b->object);
}

const char *symbol_short_path(const char *path)
{
    static const char *const common[] = {"mod.rs",      "lib.rs",   "main.rs",  "__init__.py",
                                         "__main__.py", "index.js", "index.mjs"};
    if (text_after(path, "node:"))
        return path;
    bool is_common = false;
    for (size_t i = 0; i < COUNT_OF(common); i++)
        is_common |= strcmp(path_tail(path, 1), common[i]) == 0;
    if (!is_common)
        return path_tail(path, 1);
    return path_tail(path, text_after(path_tail(path, 2), "src/") ? 3 : 2);
}

const char *symbol_place(const Symbol *symbol)
{
    if (strcmp(symbol->file, UNKNOWN_NAME) != 0)
        return symbol_short_path(symbol->file);
    return strcmp(symbol->object, UNKNOWN_NAME) != 0 ? path_tail(symbol->object, 1) : NULL;
}
