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
    Profile *whole;     // Without the stacks. It is the part itself if there is only one.
    bool is_folded;     // It was read from folded stacks alone, so its event has no name.
    unsigned decimals;  // Its costs are in units of 10^-decimals.
    Timeline *timeline; // Empty if none was recorded.
} Recording;

// Keeps all positions and stacks. Prints a message and returns false if a file is bad.
bool recording_read(Recording *recording, char *const *paths, size_t count);
// The same for files that may also be folded stacks. If those are a comparison, `old` receives its
// old counts, and otherwise stays as it is. It is NULL to refuse a comparison.
bool recording_read_stacks(Recording *recording, char *const *paths, size_t count, Recording *old);

void recording_free(Recording *recording);

#endif
