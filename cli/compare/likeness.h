// SPDX-License-Identifier: GPL-2.0-or-later
// Pairs functions by what they did and by whom they call, where their names cannot be trusted. It
// looks among the functions of a family, whose names differ only in a number, in arguments or
// in outer scopes. The pairs so far are evidence too, so this comes after pairing by name.
#ifndef ARCGRIND_COMPARE_LIKENESS_H
#define ARCGRIND_COMPARE_LIKENESS_H

#include "compare/pairing.h"

// Lambdas, closures, the templates that are given them, and code without a symbol go by a number,
// which an edit elsewhere shifts.
bool likeness_is_numbered(const Function *function);
void likeness_pair_numbered(Pairing *pairing);

// For when a type has changed or has moved to another module, and the names of functions with it.
void likeness_pair_renamed(Pairing *pairing);

#endif
