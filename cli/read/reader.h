// SPDX-License-Identifier: GPL-2.0-or-later
// Reads files in the callgrind format, from any producer, into a profile. A file that is malformed
// or truncated is refused with its name, the line and the cause.
#ifndef ARCGRIND_READ_READER_H
#define ARCGRIND_READ_READER_H

#include "base/lines.h"
#include "model/part.h"

// Adds the files that the names stand for (see run_files.h), with each part of a run once, and
// warns of work that they lack. Prints a message and returns false if a file is bad. The listener
// may be NULL.
bool reader_add_files(Profile *profile, char *const *paths, size_t count,
                      const PartListener *listener);
bool reader_add_file(Profile *profile, const char *path, const PartListener *listener);

typedef enum { FILE_LEFT, FILE_READ, FILE_BAD } FileOutcome;

// Sees each file first, with its first line that is not blank or else NULL, and with the listener's
// data. Unless it leaves the file to the reader, it closes it.
typedef FileOutcome FileTaker(Lines *lines, const char *first_line, void *data);

// For files that need not all be profiles.
bool reader_add_mixed_files(Profile *profile, char *const *paths, size_t count,
                            const PartListener *listener, FileTaker *take);

// Keeps nothing but the timeline, which the caller frees in any case.
bool reader_read_timeline(Timeline *timeline, char *const *paths, size_t count);

// Sums files into a new profile. A bad file ends the command.
Profile *reader_load(char *const *paths, size_t count, unsigned kept);

#endif
