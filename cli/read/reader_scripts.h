// SPDX-License-Identifier: GPL-2.0-or-later
// Turns the names of a perf map into functions like any other, with a file and a line. The tiers of
// one function become one. Since a map has one line for a function, all its cost is on that line.
#ifndef ARCGRIND_READ_READER_SCRIPTS_H
#define ARCGRIND_READ_READER_SCRIPTS_H

#include "read/reader_state.h"

// The symbol as the profile is to have it. Any that is not a script's stays as it is.
Symbol reader_scripts_symbol(Reader *reader, Symbol symbol);

// The number of that symbol's context.
uint32_t reader_scripts_context(Reader *reader, const Symbol *symbol);

void reader_scripts_move_to_definition(const Reader *reader, Site *site);

// Gives a site in a script's function its file and line.
static inline void reader_scripts_place(const Reader *reader, Site *site)
{
    if (reader->script_lines.count > 0)
        reader_scripts_move_to_definition(reader, site);
}

#endif
