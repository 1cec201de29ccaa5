// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/budget_lines.h"

#include "reports/changes_table.h"

void budget_lines_print(const Budgets *budgets, const Screen *screen)
{
    if (budgets->count > 0)
        fputc('\n', screen->out);
    for (const Spending *item = budgets->items; item < budgets->items + budgets->count; item++) {
        const Verdict *verdict = &item->verdict;
        changes_print_outcome(verdict->has_failed, item->name, screen);
        changes_print_event(verdict->event, screen);
        fprintf(screen->out, "%s: %s, budget %s\n", budgets->is_per_call ? " per call" : "",
                figures_quotient_text(verdict->figures.new).text,
                number_grouped(verdict->limit).text);
    }
}

void budget_lines_write_json(Json *json, const Budgets *budgets)
{
    if (budgets->count == 0)
        return;
    json_open(json, "budgets", '[');
    for (const Spending *item = budgets->items; item < budgets->items + budgets->count; item++) {
        const Verdict *verdict = &item->verdict;
        json_open(json, NULL, '{');
        json_string(json, item->is_label ? "label" : "function", item->name);
        json_string(json, "event", verdict->event->new.name);
        json_count(json, "cost", verdict->figures.new.cost);
        if (budgets->is_per_call)
            json_count(json, "calls", verdict->figures.new.calls);
        json_count(json, "budget", verdict->limit);
        json_bool(json, "passed", !verdict->has_failed);
        json_close(json, '}');
    }
    json_close(json, ']');
}
