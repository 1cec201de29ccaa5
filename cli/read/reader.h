// SPDX-License-Identifier: GPL-2.0-or-later
// Reads files in the callgrind format, from any producer, into a profile. A file that is malformed
// or truncated is refused with its name, the line and the cause.
#ifndef ARCGRIND_READ_READER_H
#define ARCGRIND_READ_READER_H

#include "base/lines.h"
#include "model/part.h"

// Adds a file to the profile, or prints a message and returns false. The listener may be NULL.
bool reader_add_file(Profile *profile, const char *path, const PartListener *listener);

// The same for a file that is open, and whose first line may have been taken. It is then closed.
bool reader_add_lines(Profile *profile, Lines lines, const char *first_line,
                      const PartListener *listener);

// The same for several files, of which placeholders are skipped.
bool reader_add_files(Profile *profile, char *const *paths, size_t count,
                      const PartListener *listener);

// Sums files into a new profile. A bad file ends the command.
Profile *reader_load(char *const *paths, size_t count, unsigned kept);

bool reader_is_empty_file(const char *path);

// Whether paths[index] is the empty NAME that Callgrind leaves beside its files NAME-TT.
bool reader_is_placeholder(char *const *paths, size_t count, size_t index);

#endif
