// SPDX-License-Identifier: GPL-2.0-or-later
// Reads folded stacks, such as "main;load;rd 1234", and makes a profile of them. A file in which
// every stack has two counts is a comparison, as difffolded.pl writes it: the old and the new.
#ifndef ARCGRIND_READ_FOLDED_STACKS_H
#define ARCGRIND_READ_FOLDED_STACKS_H

#include "base/lines.h"
#include "model/profile.h"

// Some profilers write fractions, so the tree has two events: whole counts, and billionths.
typedef struct {
    CallTree tree;
    uint64_t whole_total, billionths_total;
    const char *first_path; // NULL until a file has been read.
} FoldedStacks;

FoldedStacks folded_stacks_new(void);

// Whether the first line that is not blank is that of a profile instead.
bool folded_stacks_is_profile(const char *line);

// Reads the rest of an open file from `line` on, and closes it. The old counts of a comparison go
// to `old`, and are refused if that is NULL. Returns false after a message.
bool folded_stacks_read(Lines lines, const char *line, FoldedStacks *stacks, FoldedStacks *old);

// Fills an empty profile, whose first event gets the counts in units of 10^-decimals. Returns the
// decimals: as many as the counts have, up to the most that are asked for and that a page can hold.
unsigned folded_stacks_fill(const FoldedStacks *stacks, Profile *profile, unsigned most_decimals);

#endif
