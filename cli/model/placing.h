// SPDX-License-Identifier: GPL-2.0-or-later
// Puts the threads of a timeline on one axis, as if each had a core of its own.
//
// The orderings of a process are in the order in which they happened, so a moment of the same
// process that one waits for has always been placed already. Another process is placed as far as is
// needed.
#ifndef ARCGRIND_MODEL_PLACING_H
#define ARCGRIND_MODEL_PLACING_H

#include "model/stretches.h"

Stretches placing_run(const Timeline *timeline);

#endif
