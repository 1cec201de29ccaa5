// SPDX-License-Identifier: GPL-2.0-or-later
// The files of one run, both part by part and as a whole.
#ifndef ARCGRIND_READ_RECORDING_H
#define ARCGRIND_READ_RECORDING_H

#include "model/part.h"

typedef struct {
    Part part;
    Profile *profile;
} RecordedPart;

typedef struct {
    RecordedPart *parts;
    size_t part_count;
    Profile *whole; // Without the stacks. It is the part itself if there is only one.
} Recording;

// Keeps all positions and stacks. Prints a message and returns false if a file is bad.
bool recording_read(Recording *recording, char *const *paths, size_t count);
void recording_free(Recording *recording);

#endif
