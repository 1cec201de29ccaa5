// SPDX-License-Identifier: GPL-2.0-or-later
// Writes what --timeline has recorded, as comment lines that docs/format.md defines.
#ifndef ARCGRIND_OUTPUT_TIMELINE_LINES_H
#define ARCGRIND_OUTPUT_TIMELINE_LINES_H

#include "tool/output/writer.h"

// What has been written is forgotten, since the process goes on if an exec fails.
void timeline_lines_write(Writer *writer);

#endif
