// SPDX-License-Identifier: GPL-2.0-or-later
// Body lines: names, costs, calls and jumps.
#ifndef ARCGRIND_READ_READER_BODY_H
#define ARCGRIND_READ_READER_BODY_H

#include "read/reader_state.h"

void reader_reset_scope(Reader *reader);
bool reader_cost_line(Reader *reader, const char *line);

// A line "key=value", with the value at line + key_length + 1.
bool reader_spec_line(Reader *reader, const char *line, size_t key_length);

// Reads the rest of a line into an array in the profile's order of events.
bool reader_scan_costs(Reader *reader, const char *text, uint64_t *costs);

#endif
