// SPDX-License-Identifier: GPL-2.0-or-later
// Reads one source file, as lines that are safe to show.
#ifndef ARCGRIND_SOURCE_SOURCE_FILE_H
#define ARCGRIND_SOURCE_SOURCE_FILE_H

#include "base/list.h"
#include "base/names.h"

#include <stdbool.h>
#include <time.h>

// Only a regular file of a sane size will do, since a profile may name a pipe or a device.
bool source_file_exists(const char *path, struct timespec *modified);

// Returns the digest of its text, in which blanks at the ends of lines do not count, or NULL if it
// cannot be read. Adds its lines to the list, if that is not NULL, with their tabs expanded.
Name source_file_read(const char *path, List *lines);

static inline bool time_is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

#endif
