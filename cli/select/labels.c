// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/labels.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "names/spelling.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_PATTERN = 2, EXACT_NAME = 1 << 24 };

static size_t closeness_to(const char *pattern, const char *name)
{
    if (strcmp(pattern, name) == 0)
        return EXACT_NAME + strlen(name);
    size_t closeness = ANY_PATTERN;
    for (const char *next = pattern; *next; next++)
        closeness += *next != '*' && *next != '?';
    return fnmatch(pattern, name, 0) == 0 ? closeness : 0;
}

size_t labels_closeness(const char *pattern, LabelName label)
{
    Name name = label.name;
    const Name forms[] = {name, spelling_without_parameters(name), spelling_brief(name),
                          spelling_short(name)};
    size_t closest = 0;
    for (size_t i = 0; i < (label.is_function ? COUNT_OF(forms) : 1); i++) {
        closest = larger(closest, closeness_to(pattern, forms[i]));
        if (label.call_suffix) {
            char *call = string_format("%s%s", forms[i], label.call_suffix);
            size_t closeness = closeness_to(pattern, call);
            // One call is more specific than any spelling of the name of all.
            closest = larger(closest, closeness + (closeness >= EXACT_NAME ? EXACT_NAME : 0));
            free(call);
        }
    }
    return closest;
}
