// SPDX-License-Identifier: GPL-2.0-or-later
// Which benchmarks a pattern means, in a limit, a budget or --label.
#ifndef ARCGRIND_SELECT_LABELS_H
#define ARCGRIND_SELECT_LABELS_H

#include "base/names.h"

#include <stdbool.h>

// What a pattern is held against: a function or a benchmark.
typedef struct {
    Name name;
    Name call_suffix; // Such as " #2", or NULL.
    bool is_function; // It then also goes by its shorter spellings.
} LabelName;

// 0 if the pattern does not fit, and otherwise above 1. A pattern with more text of its own fits
// more closely, and none fits as closely as the name itself.
size_t labels_closeness(const char *pattern, LabelName label);

#endif
