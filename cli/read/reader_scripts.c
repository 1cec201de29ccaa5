// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_scripts.h"

#include "base/memory.h"
#include "names/script_names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Symbol symbol;
    uint64_t line;
} ScriptLine;

// A file may have many functions of one name, such as the methods of several classes. All but the
// first get their line in the place of parameters, as overloads have theirs.
static bool needs_line(Reader *reader, const ScriptName *split)
{
    ScriptLine *first =
        map_get(&reader->script_lines, &(Symbol){split->function, split->file, NULL});
    first->line = first->line ? first->line : split->line;
    return first->line != split->line || split->function == name_of(ANONYMOUS_NAME);
}

Symbol reader_scripts_symbol(Reader *reader, Symbol symbol)
{
    ScriptName split;
    if (strcmp(symbol.file, UNKNOWN_NAME) != 0 || !script_names_split(symbol.name, &split))
        return symbol;
    if (reader->script_lines.count == 0)
        reader->script_lines = map_new(sizeof(Symbol), sizeof(ScriptLine));
    char *name =
        needs_line(reader, &split)
            ? string_format("%s(line %" PRIu64 ")%s", split.function, split.line, split.context)
            : string_format("%s%s", split.function, split.context);
    symbol = (Symbol){name_of(name), split.file, symbol.object};
    free(name);
    ((ScriptLine *)map_get(&reader->script_lines, &symbol))->line = split.line;
    reader->profile->traits[TRAIT_JOINED_TIERS] |= split.has_tiers;
    reader->profile->keeps_stacks |= split.has_tiers;
    return symbol;
}

uint32_t reader_scripts_context(Reader *reader, const Symbol *symbol)
{
    Symbol own = reader_scripts_symbol(reader, *symbol);
    return map_number(&reader->profile->contexts, &own);
}

void reader_scripts_move_to_definition(const Reader *reader, Site *site)
{
    const ScriptLine *definition =
        map_find(&reader->script_lines, &profile_context(reader->profile, site->context)->symbol);
    if (definition) {
        site->file = definition->symbol.file;
        site->position[POSITION_LINE] = definition->line;
    }
}
