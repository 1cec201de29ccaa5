// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the source lines whose cost has changed the most between two profiles, with some context.
#ifndef ARCGRIND_REPORTS_SOURCE_CHANGES_H
#define ARCGRIND_REPORTS_SOURCE_CHANGES_H

#include "compare/matching.h"
#include "reports/annotation.h"

// The limits and the screen are those of `new`. Both must have the same metrics by name.
void source_changes_print(const Annotation *old, const Annotation *new, const Pair *pairs,
                          size_t pair_count);

#endif
