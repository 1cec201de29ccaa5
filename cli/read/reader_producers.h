// SPDX-License-Identifier: GPL-2.0-or-later
// Tells which program wrote a file, since each has habits that the format does not describe.
#ifndef ARCGRIND_READ_READER_PRODUCERS_H
#define ARCGRIND_READ_READER_PRODUCERS_H

#include "read/reader_state.h"

// Takes each header line into account, in order.
void reader_recognise_producer(Reader *reader, const char *key, const char *value);

// Whether the producer is known not to write contexts such as f'2'main.
bool reader_has_plain_names(const Reader *reader);

#endif
