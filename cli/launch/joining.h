// SPDX-License-Identifier: GPL-2.0-or-later
// Makes one file of those of a run, part by part, so that each keeps its label and its origin.
#ifndef ARCGRIND_LAUNCH_JOINING_H
#define ARCGRIND_LAUNCH_JOINING_H

#include "base/list.h"

#include <stdbool.h>

// Joins the files that the name stands for, if `is_wanted` and unless a dump was asked for from
// outside, since whoever did that was told of its file. Gives the files that there are afterwards.
// Prints a message and returns false if one is bad, and then changes none. A joined timeline
// keeps only as many calls as one process may have.
bool joining_gather(const char *name, bool is_wanted, bool has_timeline, List *files);

#endif
