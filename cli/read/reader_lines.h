// SPDX-License-Identifier: GPL-2.0-or-later
// The lines that the reader acts on. A producer that was killed stops within a line, and that
// line is held back here, so that only whole records are read.
#ifndef ARCGRIND_READ_READER_LINES_H
#define ARCGRIND_READ_READER_LINES_H

#include "read/reader_state.h"

// The next line that is not blank; NULL at the end or after a complaint.
const char *reader_next_line(Reader *reader, bool skips_comments);

#endif
