// SPDX-License-Identifier: GPL-2.0-or-later
// The verdicts of --budget, which follow a report or a comparison. Without one, nothing is written.
#ifndef ARCGRIND_REPORTS_BUDGET_LINES_H
#define ARCGRIND_REPORTS_BUDGET_LINES_H

#include "gate/budgets.h"
#include "text/json.h"
#include "text/screen.h"

void budget_lines_print(const Budgets *budgets, const Screen *screen);

// The member "budgets".
void budget_lines_write_json(Json *json, const Budgets *budgets);

#endif
