// SPDX-License-Identifier: GPL-2.0-or-later
// The comment lines of a timeline, for a profile that has one to fill.
#ifndef ARCGRIND_READ_READER_TIMELINE_H
#define ARCGRIND_READ_READER_TIMELINE_H

#include "read/reader_state.h"

// Leaves other lines alone.
bool reader_timeline_comment(Reader *reader, const char *line);

#endif
