// SPDX-License-Identifier: GPL-2.0-or-later
#include "names/script_names.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *after_any(const char *text, const char *const *prefixes)
{
    const char *rest = NULL;
    while (*prefixes && !(rest = text_after(text, *prefixes)))
        prefixes++;
    return rest;
}

static Name name_between(const char *start, const char *end)
{
    return name_intern(start, (size_t)(end - start));
}

// A path may have an apostrophe, so one starts a context only after the usual end of a file's name,
// or before a level of recursion.
static const char *end_of_python_file(const char *file)
{
    const char *next = file;
    for (; *(next = strchrnul(next, '\'')); next++) {
        const char *after_level = next + 1 + strspn(next + 1, "0123456789");
        if ((after_level > next + 1 && (!*after_level || *after_level == '\'')) ||
            next[-1] == '>' || (next - file >= 3 && text_after(next - 3, ".py")))
            break;
    }
    return next;
}

// The file is a path, or something like <string>. Thus py::a::f() of C++ is none of these.
static bool split_python(const char *text, ScriptName *split)
{
    const char *colon = strchrnul(text, ':');
    if (colon == text || !*colon || !colon[1] || colon[1] == ':' || memchr(text, '(', colon - text))
        return false;
    const char *end = end_of_python_file(colon + 1);
    if (colon[1] != '<' && colon[1] != '/' && (end - colon < 4 || !text_after(end - 3, ".py")))
        return false;
    *split = (ScriptName){name_between(text, colon), name_between(colon + 1, end), 0, false, end};
    return true;
}

// Finds ":LINE:COLUMN" at the end of the name or before its context. Returns its start, or NULL.
static const char *find_position(const char *text, ScriptName *split, uint64_t *column)
{
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++) {
        const char *next = colon + 1;
        if (scan_number(&next, &split->line) && *next++ == ':' && scan_number(&next, column) &&
            (!*next || *next == '\'')) {
            split->context = next;
            return colon;
        }
    }
    return NULL;
}

// Both a function, as in "get size", and a path may have blanks.
static const char *blank_before_file(const char *text, const char *end)
{
    static const char *const starts[] = {" /", " file://", " node:", NULL};
    const char *last = NULL;
    for (const char *next = text; next < end; next++) {
        if (after_any(next, starts))
            return next;
        last = *next == ' ' ? next : last;
    }
    return last;
}

// A module of ECMAScript goes by its URL.
static Name path_of(const char *start, const char *end)
{
    if (!text_after(start, "file:///"))
        return name_between(start, end);
    char *path = string_copy(start + strlen("file://"), (size_t)(end - start) - strlen("file://"));
    char *out = path;
    for (const char *next = path; *next; out++) {
        bool is_escape =
            *next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2]);
        *out = (char)(is_escape ? strtol((char[]){next[1], next[2], '\0'}, NULL, 16) : *next);
        next += is_escape ? 3 : 1;
    }
    Name name = name_between(path, out);
    free(path);
    return name;
}

static bool split_v8(const char *text, ScriptName *split)
{
    text += *text && strchr("~^+*", *text);
    text += *text == '\''; // The sign of code for one closure alone.
    uint64_t column = 0;
    const char *end = find_position(text, split, &column);
    const char *blank = end ? blank_before_file(text, end) : NULL;
    if (!blank || blank + 1 == end)
        return false;
    const char *nameless = split->line == 1 && column == 1 ? MODULE_NAME : ANONYMOUS_NAME;
    split->function = blank > text ? name_between(text, blank) : name_of(nameless);
    split->file = path_of(blank + 1, end);
    split->has_tiers = true;
    return true;
}

bool script_names_split(const char *name, ScriptName *split)
{
    static const char *const kinds[] = {
        "JS:", "LazyCompile:", "Function:", "InterpretedFunction:", "Script:", "Eval:", NULL};
    const char *rest = text_after(name, "py::");
    if (rest)
        return split_python(rest, split);
    rest = after_any(name, kinds);
    return rest && *rest != ':' && split_v8(rest, split);
}

bool script_names_is_engine(const char *name)
{
    static const char *const kinds[] = {"Builtin:", "BytecodeHandler:", "Handler:", "Stub:", NULL};
    const char *rest = after_any(name, kinds);
    return rest && *rest != ':';
}
