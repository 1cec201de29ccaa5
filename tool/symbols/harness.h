// SPDX-License-Identifier: GPL-2.0-or-later
// Google Benchmark's functions, by which Arcgrind follows its timer. A measured function that takes
// the library's State counts only while that runs.
#ifndef ARCGRIND_SYMBOLS_HARNESS_H
#define ARCGRIND_SYMBOLS_HARNESS_H

#include "tool/base/function_rules.h"

// The ON_ flags that the function gets beside those that the options have given it.
UInt harness_triggers(const Name *function, UInt given);

#endif
