// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/comparison.h"

#include "reports/budget_lines.h"
#include "reports/changes_table.h"
#include "names/naming.h"

static Name name_of_gated(const GatedFunction *gated)
{
    const Symbol *symbol = change_symbol(&gated->change);
    return symbol ? naming_show(symbol->name) : NULL;
}

void comparison_print(const FunctionGate *gate, const Limits *limits, const Screen *screen)
{
    const Changes *changes = gate->changes;
    changes_print_heading(changes->old.profile, changes->new.profile, limits, screen);
    changes_print_table(changes, screen);
    if (limits_have_gate(limits))
        fputc('\n', screen->out);
    for (const GatedFunction *gated = gate->items; gated < gate->items + gate->count; gated++) {
        for (size_t i = 0; i < gated->verdicts.count; i++)
            changes_print_verdict(&gated->verdicts.items[i], name_of_gated(gated), limits,
                                  changes->listing.is_per_call, screen);
    }
}

void comparison_print_json(const FunctionGate *gate, const Limits *limits, const Budgets *budgets)
{
    const Changes *changes = gate->changes;
    Json json = {.out = stdout};
    Columns columns = changes_begin_json(&json, changes->old.profile, changes->new.profile, limits);
    changes_write_functions(&json, changes, &columns);
    json_open(&json, "gates", '[');
    for (const GatedFunction *gated = gate->items; gated < gate->items + gate->count; gated++) {
        for (size_t i = 0; i < gated->verdicts.count; i++)
            changes_write_verdict(&json, &gated->verdicts.items[i], "function",
                                  name_of_gated(gated), changes->listing.is_per_call);
    }
    json_close(&json, ']');
    budget_lines_write_json(&json, budgets);
    changes_end_json(&json, &columns);
}
