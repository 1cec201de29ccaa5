// SPDX-License-Identifier: GPL-2.0-or-later
// The comment lines that hold a part's misses by data.
#ifndef ARCGRIND_READ_READER_DATA_H
#define ARCGRIND_READ_READER_DATA_H

#include "read/reader_state.h"

// Takes what follows "# data".
bool reader_data_line(Reader *reader, const char *rest);
// Checks that the rows add up to the part's totals.
bool reader_end_data(Reader *reader);

#endif
