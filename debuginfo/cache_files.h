// SPDX-License-Identifier: GPL-2.0-or-later
// The directory of the cache, and its files. A file is read whole or not at all.
#ifndef ARCGRIND_DEBUGINFO_CACHE_FILES_H
#define ARCGRIND_DEBUGINFO_CACHE_FILES_H

#include "debuginfo/containers.h"

enum { LARGEST_CACHE_FILE = 64 << 20 };

// Finds or makes the directory. It must come before any thread starts.
void cache_files_init(void);
bool cache_files_are_possible(void);
// Empty if the file is missing or damaged.
Array cache_files_read(const char *name);
bool cache_files_write(const char *name, const Array *contents);
// Removes the files that were used longest ago, until the rest fit the limit.
void cache_files_trim(void);

#endif
