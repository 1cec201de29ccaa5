// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/benchmark_comparison.h"

#include "reports/benchmark_table.h"
#include "reports/budget_lines.h"
#include "reports/changes_table.h"
#include "text/table.h"

// That of the row's first failure, or else the first.
static const GatedEvent *event_of(const BenchmarkGate *gate, const BenchmarkPair *pair)
{
    const Verdict *failure = verdicts_failure(&pair->verdicts);
    return failure ? failure->event : gate->limits->events;
}

static void add_row(Table *table, const BenchmarkGate *gate, const BenchmarkPair *pair,
                    bool names_event)
{
    static const char *const words[] = {
        [OUTCOME_NONE] = "", [OUTCOME_PASSED] = "PASS", [OUTCOME_FAILED] = "FAIL"};
    const Limits *limits = gate->limits;
    Figures figures = benchmark_gate_figures(gate, pair, event_of(gate, pair));
    List cells = {0};
    if (names_event)
        list_add(&cells, event_of(gate, pair)->new.name);
    list_add(&cells, pair->old ? figures_quotient_text(figures.old).text : "-");
    list_add(&cells, pair->new ? figures_quotient_text(figures.new).text : "-");
    for (size_t i = 0; i < limits->listed_count; i++)
        changes_add_cells(&cells,
                          limits->listed_count > 1
                              ? benchmark_gate_figures(gate, pair, &limits->events[i])
                              : figures,
                          pair->old, pair->new);
    if (benchmark_of(pair)->key.label)
        changes_add_calls(&cells, (Calls){.count = pair->old ? pair->old->calls : 0},
                          (Calls){.count = pair->new ? pair->new->calls : 0});
    else
        list_add(&cells, "");
    bool was_skipped = limits_have_gate(limits) && benchmark_of(pair)->was_skipped;
    list_add(&cells, was_skipped ? "skipped" : words[pair->outcome]);
    Style style = figures_growth(figures) < 0 ? STYLE_BETTER : STYLE_PLAIN;
    table_add(table, CELLS_IN(cells), benchmark_table_name(benchmark_of(pair)), NULL,
              pair->outcome == OUTCOME_FAILED ? STYLE_WORSE : style);
    list_free(&cells);
}

static void print_rows(const BenchmarkGate *gate, const Screen *screen)
{
    bool names_event = false;
    for (size_t i = 0; i < gate->count; i++)
        names_event |= event_of(gate, &gate->pairs[i]) != gate->limits->events;
    List headings = {0};
    if (names_event)
        list_add(&headings, "Event");
    list_add(&headings, gate->listing.is_per_call ? "Old/call" : "Old");
    list_add(&headings, gate->listing.is_per_call ? "New/call" : "New");
    changes_add_headings(&headings, gate->limits, gate->limits->events);
    if (limits_have_gate(gate->limits))
        list_add(&headings, "Gate");
    list_add(&headings, "Label");
    Table table = table_new(CELLS_IN(headings));
    list_free(&headings);
    for (size_t i = 0; i < gate->count; i++)
        add_row(&table, gate, &gate->pairs[i], names_event);
    table_print(&table, screen);
}

static void print_failure(const BenchmarkGate *gate, const BenchmarkPair *pair,
                          const Screen *screen)
{
    Name name = benchmark_table_name(benchmark_of(pair));
    if (pair->verdicts.count == 0) {
        changes_print_outcome(true, name, screen);
        fputs(": it has gone, which only --allow-missing accepts\n", screen->out);
    }
    for (size_t i = 0; i < pair->verdicts.count; i++) {
        if (pair->verdicts.items[i].has_failed)
            changes_print_verdict(&pair->verdicts.items[i], name, gate->limits,
                                  gate->listing.is_per_call, screen);
    }
}

void benchmark_comparison_print(const BenchmarkGate *gate, const Screen *screen)
{
    changes_print_heading(gate->old->whole, gate->new->whole, gate->limits, screen);
    print_rows(gate, screen);
    for (const BenchmarkPair *pair = gate->pairs; pair < gate->pairs + gate->count; pair++) {
        if (pair->outcome != OUTCOME_FAILED && !pair->changes)
            continue;
        fputc('\n', screen->out);
        if (pair->outcome == OUTCOME_FAILED)
            print_failure(gate, pair, screen);
        else
            screen_field(screen, "Label:", benchmark_table_name(benchmark_of(pair)));
        if (pair->changes) {
            fputc('\n', screen->out);
            changes_print_table(pair->changes, screen);
        }
    }
}

static void write_side(Json *json, const char *key, const Benchmark *row, const Metrics *columns)
{
    if (!row) {
        json_string(json, key, NULL);
        return;
    }
    json_open(json, key, '{');
    benchmark_table_write_costs(json, row, columns);
    json_close(json, '}');
}

static void write_gates(Json *json, const BenchmarkGate *gate, const BenchmarkPair *pair)
{
    const Benchmark *row = benchmark_of(pair);
    Name name = row->key.label ? benchmark_table_name(row) : NULL;
    for (size_t i = 0; i < pair->verdicts.count; i++)
        changes_write_verdict(json, &pair->verdicts.items[i], "label", name,
                              gate->listing.is_per_call);
    if (pair->outcome == OUTCOME_FAILED && pair->verdicts.count == 0) {
        json_open(json, NULL, '{');
        json_string(json, "label", name);
        json_string(json, "event", gate->limits->events->old.name);
        json_count(json, "old", pair->figures.old.cost);
        json_string(json, "new", NULL);
        json_bool(json, "passed", false);
        json_close(json, '}');
    }
}

void benchmark_comparison_print_json(const BenchmarkGate *gate, const Budgets *budgets)
{
    static const char *const literals[] = {
        [OUTCOME_NONE] = "null", [OUTCOME_PASSED] = "true", [OUTCOME_FAILED] = "false"};
    Json json = {.out = stdout};
    Columns columns = changes_begin_json(&json, gate->old->whole, gate->new->whole, gate->limits);
    json_open(&json, "labels", '[');
    for (const BenchmarkPair *pair = gate->pairs; pair < gate->pairs + gate->count; pair++) {
        json_open(&json, NULL, '{');
        benchmark_table_write_label(&json, benchmark_of(pair));
        write_side(&json, "old", pair->old, &columns.old);
        write_side(&json, "new", pair->new, &columns.new);
        json_literal(&json, "passed", literals[pair->outcome]);
        changes_write_functions(&json, pair->changes, &columns);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_open(&json, "gates", '[');
    for (size_t i = 0; i < gate->count; i++)
        write_gates(&json, gate, &gate->pairs[i]);
    json_close(&json, ']');
    budget_lines_write_json(&json, budgets);
    changes_end_json(&json, &columns);
}
