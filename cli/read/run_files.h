// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the files that a profile's name stands for.
//
// The main file of a run is the one that has the name without a suffix. It stands for all files
// beside it whose names start alike and whose headers name the same run. If the run did not write
// it, as after an exec that was not followed, the name stands for the latest run that left a file
// under it. Any other file stands for itself.
#ifndef ARCGRIND_READ_RUN_FILES_H
#define ARCGRIND_READ_RUN_FILES_H

#include "model/origin.h"

#include <stddef.h>

typedef struct {
    Name path;
    Name run_name; // The name that stands for its whole run, or NULL if it stands for itself.
    Origin origin; // Of its first part.
    Name trigger;  // The same, or NULL.
} RunFile;

// Free `items`.
typedef struct {
    RunFile *items;
    size_t count;
} RunFiles;

// Each run has its first process first. A file can come twice. One that an earlier run has left
// among the files of a name is left out, with a warning, since a shell's pattern brings it along.
RunFiles run_files_find(char *const *names, size_t count);

// Whether the text is [.pPID][.PART][-THREAD].
bool run_files_is_suffix(const char *text);

#endif
