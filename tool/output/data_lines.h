// SPDX-License-Identifier: GPL-2.0-or-later
// The comment lines that hold a part's misses by data. docs/format.md defines them.
#ifndef ARCGRIND_OUTPUT_DATA_LINES_H
#define ARCGRIND_OUTPUT_DATA_LINES_H

#include "tool/model/contexts.h"
#include "tool/output/writer.h"

void data_lines_write(Writer *writer, const ThreadProfile *profile);

#endif
