// SPDX-License-Identifier: GPL-2.0-or-later
// Pairs the functions that go by a number: lambdas, closures, the templates that are given them,
// and code without a symbol. An edit shifts those numbers, so the functions of a family, whose
// names differ in nothing else, are paired by what they did and by whom they call.
#ifndef ARCGRIND_COMPARE_LIKENESS_H
#define ARCGRIND_COMPARE_LIKENESS_H

#include "compare/pairing.h"

// Whether the function is one of those.
bool likeness_applies(const Function *function);

// Should come after the others have been paired, since they are evidence too.
void likeness_pair(Pairing *pairing);

#endif
