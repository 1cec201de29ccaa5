// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/symbol.h"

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

const char *symbol_place(const Symbol *symbol)
{
    if (strcmp(symbol->file, UNKNOWN_NAME) != 0)
        return path_tail(symbol->file, 1);
    return strcmp(symbol->object, UNKNOWN_NAME) != 0 ? path_tail(symbol->object, 1) : NULL;
}
