// SPDX-License-Identifier: GPL-2.0-or-later
// One part of a profile file, as the reader announces it to a listener.
#ifndef ARCGRIND_MODEL_PART_H
#define ARCGRIND_MODEL_PART_H

#include "model/origin.h"
#include "model/profile.h"

// What a part's header says about where it comes from. Numbers that it lacks are 0.
typedef struct {
    const char *path;
    uint64_t pid;
    uint64_t thread;
    uint64_t number;
    Name command;     // Of the image that ran, or NULL.
    Name thread_name; // Or NULL.
    Name trigger;     // Why it was written, or NULL.

    Name label; // The benchmark that it belongs to, or NULL.
    bool is_label_a_function;
    uint64_t label_calls; // How many of the benchmark's calls it covers.
    Origin origin;
    RunFacts facts;
} Part;

// The root frame of the part's stacks, such as [cc1], in a flame graph of several programs.
Symbol part_program(const Part *part);

// Hears of each part once it is in the profile, and may then clear the profile.
typedef struct {
    void (*part_read)(const Part *part, Profile *profile, void *data);
    void *data;
} PartListener;

#endif
