// SPDX-License-Identifier: GPL-2.0-or-later
#include "source/definitions.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "common/name_scanner.h"
#include "names/script_names.h"
#include "names/spelling.h"
#include "select/runtimes.h"

#include <stdlib.h>
#include <string.h>

static bool defines(const char *statement, const char *name)
{
    const char *rest = name_after_word(statement, "async");
    statement = rest ? skip_blanks(rest) : statement;
    rest = name_after_word(statement, "def");
    rest = rest ? rest : name_after_word(statement, "class");
    return rest && name_after_word(skip_blanks(rest), name);
}

// Looks in the block of line `outer`, or in the whole file for 0. The least indented definition is
// the block's own, and of several the last replaces the others. Returns its line, or 0.
static uint64_t find_in_block(const Source *source, uint64_t outer, const char *name)
{
    size_t outer_depth = strspn(source_line(source, outer), " ");
    size_t least_depth = SIZE_MAX;
    uint64_t found = 0;
    for (uint64_t number = outer + 1; number <= source->lines.count; number++) {
        const char *line = source_line(source, number);
        size_t depth = strspn(line, " ");
        const char *statement = line + depth;
        bool opens_block = name_after_word(statement, "def") ||
                           name_after_word(statement, "class") ||
                           name_after_word(statement, "async");
        if (outer && opens_block && depth <= outer_depth)
            break;
        if (opens_block && depth <= least_depth && defines(statement, name)) {
            least_depth = depth;
            found = number;
        }
    }
    return found;
}

// The name is qualified, as in Parser.parse.<locals>.skip.
static uint64_t find_definition(const Source *source, Name function)
{
    if (strcmp(function, MODULE_NAME) == 0)
        return source->lines.count > 0;
    List scopes = {0};
    list_add_words(&scopes, function, ".");
    uint64_t line = 0;
    for (size_t i = 0; i < scopes.count && (i == 0 || line); i++) {
        if (strcmp(scopes.items[i], "<locals>") != 0)
            line = find_in_block(source, line, scopes.items[i]);
    }
    list_free(&scopes);
    return line;
}

// Other profilers of Python record lines. Free the array.
static bool *find_contexts_with_lines(const Profile *profile)
{
    bool *has_lines = allocate(profile->contexts.count, sizeof *has_lines);
    for (size_t i = 0; i < profile->sites.count; i++) {
        const Site *site = map_at(&profile->sites, i);
        has_lines[site->context] |= site->position[POSITION_LINE] > 0;
    }
    for (size_t i = 0; i < profile->links.count; i++) {
        const LinkKey *key = map_at(&profile->links, i);
        has_lines[key->from.context] |= key->from.position[POSITION_LINE] > 0;
        has_lines[key->to.context] |= key->to.position[POSITION_LINE] > 0;
    }
    return has_lines;
}

static void move_site(Site *site, const uint64_t *lines)
{
    if (lines[site->context])
        site->position[POSITION_LINE] = lines[site->context];
}

// Some keys have changed, so the map is made anew. No two have become equal.
static void rehash(Map *map)
{
    Map copy = map_new(map->key_size, map->record_size);
    for (size_t i = 0; i < map->count; i++)
        memcpy(map_get(&copy, map_at(map, i)), map_at(map, i), map->record_size);
    map_clear(map);
    *map = copy;
}

void definitions_place(Profile *profile, Sources *sources)
{
    uint64_t *lines = allocate(profile->contexts.count, sizeof *lines);
    bool *has_lines = find_contexts_with_lines(profile);
    bool has_any = false;
    for (size_t i = 0; i < profile->contexts.count; i++) {
        const Symbol *symbol = &profile_context(profile, i)->symbol;
        const char *extension = strrchr(symbol->file, '.');
        if (!has_lines[i] && runtimes_is_script(symbol) && extension &&
            strcmp(extension, ".py") == 0)
            lines[i] = find_definition(sources_find(sources, symbol->file),
                                       spelling_function(symbol->name));
        has_any |= lines[i] > 0;
    }
    for (size_t i = 0; has_any && i < profile->sites.count; i++)
        move_site(map_at(&profile->sites, i), lines);
    for (size_t i = 0; has_any && i < profile->links.count; i++) {
        LinkKey *key = map_at(&profile->links, i);
        move_site(&key->from, lines);
        move_site(&key->to, lines);
    }
    if (has_any) {
        rehash(&profile->sites);
        rehash(&profile->links);
    }
    free(has_lines);
    free(lines);
}
