// SPDX-License-Identifier: GPL-2.0-or-later
// Header lines, and the beginning and end of each part.
#ifndef ARCGRIND_READ_READER_HEADER_H
#define ARCGRIND_READ_READER_HEADER_H

#include "read/reader_state.h"

// A line "key: value", with the value at line + key_length + 1.
bool reader_header_line(Reader *reader, const char *line, size_t key_length);
bool reader_enter_body(Reader *reader);
bool reader_end_part(Reader *reader);

#endif
