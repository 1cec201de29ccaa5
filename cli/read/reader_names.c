// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_names.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Names built from other names could otherwise double in length with each line.
enum { MAX_EXPANDED_KIB = 1024 };

typedef struct {
    uint64_t space;
    uint64_t id;
} AliasKey;

typedef struct {
    AliasKey key;
    Name name;
} Alias;

Map reader_new_aliases(void)
{
    return map_new(sizeof(AliasKey), sizeof(Alias));
}

// Reads "(ID)", and leaves the cursor alone if that is not what comes next.
static bool scan_id(const char **cursor, uint64_t *id)
{
    const char *next = *cursor;
    if (*next++ != '(' || !scan_number(&next, id) || *next++ != ')')
        return false;
    *cursor = next;
    return true;
}

// An alias that was never defined stands for itself, so that its cost is not lost.
static Name look_up(Reader *reader, AliasKey key)
{
    Alias *alias = map_get(&reader->aliases, &key);
    if (!alias->name) {
        char text[32];
        snprintf(text, sizeof text, "#%" PRIu64, key.id);
        alias->name = name_of(text);
        if (!reader->warned_of_alias)
            message("%s:%" PRIu64 ": warning: the name (%" PRIu64 ") was never defined",
                    reader->lines.path, reader->lines.number, key.id);
        reader->warned_of_alias = true;
    }
    return alias->name;
}

// Callgrind's --compress-mangled=yes defines a context by its functions' aliases: (7)'2'(3).
static bool is_made_of_aliases(const Reader *reader, const char *text)
{
    uint64_t number = 0;
    if (reader->producer == PRODUCER_ARCGRIND || !scan_id(&text, &number) || !*text)
        return false;
    while (*text++ == '\'') {
        if (!scan_id(&text, &number) && !scan_number(&text, &number))
            return false;
    }
    return text[-1] == '\0';
}

static Name expand_context(Reader *reader, const char *text)
{
    char *expanded = NULL;
    size_t length = 0;
    FILE *out = string_stream(&expanded, &length);
    while (*text && ftell(out) <= MAX_EXPANDED_KIB * 1024L) {
        AliasKey key = {FUNCTION_NAMES, 0};
        if (scan_id(&text, &key.id))
            fputs(look_up(reader, key), out);
        else
            fputc(*text++, out);
    }
    fclose(out);
    Name name = length <= MAX_EXPANDED_KIB * 1024UL ? name_intern(expanded, length) : NULL;
    free(expanded);
    if (!name)
        lines_reject(&reader->lines, "the name expands to more than %d KiB", MAX_EXPANDED_KIB);
    return name;
}

// pprof numbers namesakes, as in "f [1/2]", where it names a callee but not in its definition.
static size_t length_without_numbering(const char *text)
{
    const char *start = strrchr(text, '[');
    const char *next = start ? start + 1 : "";
    uint64_t number = 0;
    bool is_numbered = scan_number(&next, &number) && *next++ == '/' &&
                       scan_number(&next, &number) && strcmp(next, "]") == 0;
    return is_numbered ? (size_t)(start - text) - (start > text && start[-1] == ' ') : strlen(text);
}

static Name plain_name(const Reader *reader, NameSpace space, const char *text)
{
    bool may_be_numbered = reader->producer == PRODUCER_PPROF && space == FUNCTION_NAMES;
    size_t length = may_be_numbered ? length_without_numbering(text) : strlen(text);
    return length > 0 ? name_intern(text, length) : name_of(UNKNOWN_NAME);
}

Name reader_name(Reader *reader, NameSpace space, const char *text)
{
    AliasKey key = {space, 0};
    if (!scan_id(&text, &key.id))
        return plain_name(reader, space, text);
    text = skip_blanks(text);
    if (!*text)
        return look_up(reader, key);

    Name name = space == FUNCTION_NAMES && is_made_of_aliases(reader, text)
                    ? expand_context(reader, text)
                    : plain_name(reader, space, text);
    ((Alias *)map_get(&reader->aliases, &key))->name = name;
    return name;
}
