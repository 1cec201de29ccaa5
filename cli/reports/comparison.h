// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the comparison of two whole profiles.
#ifndef ARCGRIND_REPORTS_COMPARISON_H
#define ARCGRIND_REPORTS_COMPARISON_H

#include "gate/budgets.h"
#include "gate/function_gate.h"
#include "text/screen.h"

void comparison_print(const FunctionGate *gate, const Limits *limits, const Screen *screen);
void comparison_print_json(const FunctionGate *gate, const Limits *limits, const Budgets *budgets);

#endif
