// SPDX-License-Identifier: GPL-2.0-or-later
// One cost for each stack of names, as a tree, with two runs side by side. It comes from folded
// stacks ("main;load;rd 1234") or from the stacks of profiles.
#ifndef ARCGRIND_READ_STACKS_H
#define ARCGRIND_READ_STACKS_H

#include "select/hiding.h"
#include "model/profile.h"

typedef enum { RUN_NEW, RUN_BASE, RUN_KINDS } Run;

typedef struct {
    size_t parent;
    Name name;
} FrameKey;

// Some profilers write fractions, of which nine decimal places are kept.
typedef struct {
    uint64_t whole;
    uint64_t billionths;
} Amount;

typedef struct {
    FrameKey key;
    Amount self[RUN_KINDS];
} Frame;

// Frame 0 is the root, and a frame's number is above its parent's.
typedef struct {
    Map frames;
    bool is_comparison; // Names are then spelled as they are in any build.
    Amount totals[RUN_KINDS];
    const char *event; // The one to take from profiles, or NULL for the first.
    Hiding *hiding;
} Stacks;

Stacks stacks_new(bool is_comparison, const char *event, Hiding *hiding);
void stacks_free(Stacks *stacks);

// These add to one of the runs, or print a message and return false. A file may be of either kind.
bool stacks_add_profile(Stacks *stacks, const Profile *profile, Run run);
bool stacks_add_file(Stacks *stacks, const char *path, Run run);

bool stacks_have_cost(const Stacks *stacks, Run run);

#endif
