// SPDX-License-Identifier: GPL-2.0-or-later
// A line of progress on standard error, shown only on a terminal.
#ifndef ARCGRIND_BASE_PROGRESS_H
#define ARCGRIND_BASE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

// For reading a file, once that has taken a second. `size` is 0 if it is unknown, as for a pipe.
void progress_update(const char *path, uint64_t done, uint64_t size);

// Shows this line at once. Returns false if there is no terminal to show it on.
bool progress_show(const char *text);

// Removes the line, if there is one.
void progress_clear(void);

#endif
