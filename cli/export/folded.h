// SPDX-License-Identifier: GPL-2.0-or-later
// Writes the stacks of a profile as folded stacks: "main;load;rd 1234".
#ifndef ARCGRIND_EXPORT_FOLDED_H
#define ARCGRIND_EXPORT_FOLDED_H

#include "model/profile.h"

#include <stdio.h>

void folded_write(FILE *out, const CallTree *tree, const Metric *metric, bool shows_roots);

#endif
