// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/benchmark_table.h"

#include "base/numbers.h"
#include "reports/budget_lines.h"
#include "text/cost_cells.h"
#include "names/naming.h"
#include "text/table.h"

#include <stdlib.h>

Name benchmark_table_name(const Benchmark *benchmark)
{
    Name label = benchmark->key.label;
    return benchmark_name_with(benchmark, benchmark->is_function ? naming_show(label) : label);
}

void benchmark_table_print(const Benchmarks *benchmarks, const Metrics *metrics,
                           const Screen *screen)
{
    List cells = {0};
    cost_cells_head(&cells, metrics, "Cost", true);
    bool has_excluded = benchmarks->whole->facts.excluded > 0;
    if (has_excluded)
        list_add(&cells, "Excluded Ir");
    list_add_all(&cells, (char *[]){"Calls", "Label", NULL});
    Table table = table_new(CELLS_IN(cells));
    for (size_t i = 0; i < benchmarks->rows.count; i++) {
        const Benchmark *row = benchmarks_at(benchmarks, i);
        list_free(&cells);
        cost_cells_add(&cells, metrics, row->costs, benchmarks->whole->totals);
        if (has_excluded)
            list_add(&cells, number_grouped(row->excluded).text);
        list_add(&cells, row->key.label ? number_grouped(row->calls).text : "");
        table_add(&table, CELLS_IN(cells), benchmark_table_name(row), NULL, STYLE_PLAIN);
    }
    list_free(&cells);
    fputc('\n', screen->out);
    table_print(&table, screen);
}

void benchmark_table_write_label(Json *json, const Benchmark *benchmark)
{
    json_string(json, "label", benchmark->key.label ? benchmark_table_name(benchmark) : NULL);
}

void benchmark_table_write_costs(Json *json, const Benchmark *benchmark, const Metrics *columns)
{
    json_count(json, "calls", benchmark->calls);
    json_costs(json, "cost", columns, benchmark->costs);
    json_count(json, "other_threads", benchmark->other_threads);
    if (benchmark->excluded > 0)
        json_count(json, "excluded", benchmark->excluded);
    if (benchmark->was_skipped)
        json_bool(json, "skipped", true);
}

void benchmark_table_print_json(const Benchmarks *benchmarks, const Metrics *metrics,
                                const Budgets *budgets)
{
    const Events *events = &benchmarks->whole->events;
    Metrics columns = json_columns(events, events, events, metrics);
    Json json = {.out = stdout};
    json_open(&json, NULL, '{');
    json_event_names(&json, &columns);
    json_costs(&json, "totals", &columns, benchmarks->whole->totals);
    json_open(&json, "labels", '[');
    for (size_t i = 0; i < benchmarks->rows.count; i++) {
        json_open(&json, NULL, '{');
        benchmark_table_write_label(&json, benchmarks_at(benchmarks, i));
        benchmark_table_write_costs(&json, benchmarks_at(benchmarks, i), &columns);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    budget_lines_write_json(&json, budgets);
    json_close(&json, '}');
    free(columns.items);
}
