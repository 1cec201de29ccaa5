// SPDX-License-Identifier: GPL-2.0-or-later
// Records in a run's profile which text each of its source files had. Only then can a later reader
// tell that a file has been edited, or compare its lines with those of another revision.
#ifndef ARCGRIND_LAUNCH_SOURCE_STAMPS_H
#define ARCGRIND_LAUNCH_SOURCE_STAMPS_H

#include "base/list.h"

#include <stdbool.h>
#include <time.h>

// Adds to the first file the digest of each source that any of them names, and with `keeps_text`
// the text of all but the system's. A failure leaves the file as it was, and returns false after a
// message.
bool source_stamps_add(const List *files, struct timespec run_started, bool keeps_text);

// The same for the text of --revision.
bool source_stamps_add_revision(const char *path, const char *revision);

#endif
