// SPDX-License-Identifier: GPL-2.0-or-later
// The comment lines that Arcgrind adds to the format: its version, build ids, sources and stacks.
#ifndef ARCGRIND_READ_READER_EXTENSIONS_H
#define ARCGRIND_READ_READER_EXTENSIONS_H

#include "read/reader_state.h"

// Takes any comment line, within a part or not.
bool reader_comment_line(Reader *reader, const char *line);

// Adds the last source file of the part that ends to the profile.
void reader_end_source(Reader *reader);

// Checks the stacks of the part that ends against its cost lines.
bool reader_end_stacks(Reader *reader);

#endif
