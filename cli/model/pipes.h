// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the write that each read of a pipe in a timeline had to wait for.
#ifndef ARCGRIND_MODEL_PIPES_H
#define ARCGRIND_MODEL_PIPES_H

#include "model/timeline.h"

// Gives for each ordering the index of that write, or NO_INDEX. It is the one with the read's first
// byte, since how many more had come is an accident of the schedule; at the end of the data it is
// the last one. Free the array.
uint32_t *pipes_find_writes(const Timeline *timeline);

#endif
