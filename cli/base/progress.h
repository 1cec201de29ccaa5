// SPDX-License-Identifier: GPL-2.0-or-later
// A line of progress on standard error, shown only on a terminal and only once reading has taken
// a second.
#ifndef ARCGRIND_BASE_PROGRESS_H
#define ARCGRIND_BASE_PROGRESS_H

#include <stdint.h>

// `size` is 0 if it is unknown, as for a pipe.
void progress_update(const char *path, uint64_t done, uint64_t size);

// Removes the line, if there is one.
void progress_clear(void);

#endif
