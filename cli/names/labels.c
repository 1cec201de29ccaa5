// SPDX-License-Identifier: GPL-2.0-or-later
#include "names/labels.h"

#include "base/memory.h"
#include "base/text.h"
#include "names/spelling.h"

#include <stdlib.h>
#include <string.h>

static void remove_elisions(char *text)
{
    static const char *const elisions[] = {"::<...>", "::<>", "<...>", "<>", "(...)"};
    char *out = text;
    for (const char *next = text; *next;) {
        const char *rest = NULL;
        for (size_t i = 0; !rest && i < COUNT_OF(elisions); i++)
            rest = text_after(next, elisions[i]);
        if (rest)
            next = rest;
        else
            *out++ = *next++;
    }
    *out = '\0';
}

static char *without_trait(Name name)
{
    const char *method = *name == '<' ? spelling_next_component(name) : NULL;
    if (!method || text_after(name, "<impl "))
        return string_format("%s", name);
    const char *type = text_after(name, "<&mut ");
    if (!type)
        type = name + strspn(name, "<&");
    return string_format("%.*s::%s", (int)strcspn(type, "< >"), type, method);
}

Name labels_from_brief(Name brief)
{
    const char *digits = text_after(brief, "0x");
    char *text =
        digits ? string_format("0x%s", digits + strspn(digits, "0")) : without_trait(brief);
    remove_elisions(text);
    Name label = name_of(text);
    free(text);
    return label;
}
