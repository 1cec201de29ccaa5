// SPDX-License-Identifier: GPL-2.0-or-later
// Writes what Arcgrind's format adds to Callgrind's at the end of a part: build ids, and the
// calling-context tree. They are comments to other readers. docs/format.md defines them.
#ifndef ARCGRIND_OUTPUT_EXTENSIONS_H
#define ARCGRIND_OUTPUT_EXTENSIONS_H

#include "tool/output/part.h"
#include "tool/output/writer.h"

// Each of these lines starts with a line break. `ending` may be NULL.
void extensions_write_header(Writer *writer, const Part *part);
void extensions_write(Writer *writer, const ThreadProfile *profile);
// What a node of the tree is called. Its symbol may be NULL.
const HChar *extensions_frame_name(const Symbol *symbol);

#endif
