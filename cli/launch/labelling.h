// SPDX-License-Identifier: GPL-2.0-or-later
// Makes one profile of those of several runs, and gives each run a label.
#ifndef ARCGRIND_LAUNCH_LABELLING_H
#define ARCGRIND_LAUNCH_LABELLING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *label; // NULL to leave the labels as they are.
    // The label takes the place of those that start so. If this is NULL, it is for the parts that
    // have none.
    const char *replaced;
    // Up to so many instructions of other threads are the harness's own, and are not recorded.
    uint64_t harness_work;
} Labelling;

// Appends a whole profile of the tool. `command` is for the first alone, and NULL for the others.
// Returns false after a message if the file cannot be read, or if no part has got the label.
bool labelling_append(FILE *out, const char *path, const char *command, Labelling labelling);

#endif
