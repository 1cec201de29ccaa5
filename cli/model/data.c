// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/data.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

DataSet data_new(size_t event_count)
{
    return (DataSet){
        .rows = map_new(sizeof(DataRow), sizeof(DataRow)),
        .fields = map_new(sizeof(DataPlace), sizeof(DataField)),
        .functions = map_new(sizeof(Symbol), sizeof(Symbol)),
        .costs = map_new(sizeof(DataCostKey), sizeof(DataCost) + event_count * sizeof(uint64_t))};
}

void data_clear(DataSet *data)
{
    data->part_count = 0;
    map_clear(&data->rows);
    map_clear(&data->fields);
    map_clear(&data->functions);
    map_clear(&data->costs);
}

bool data_has_event(Name event)
{
    return text_after(event, "D1m") || text_after(event, "DLm") || text_after(event, "DLdm");
}

bool data_row_has_offsets(const DataRow *row)
{
    return strcmp(row->kind, "heap") == 0 || strcmp(row->kind, "variable") == 0;
}

Name data_row_title(const DataRow *row, Name spelling)
{
    if (strcmp(row->kind, "heap") != 0 || !row->file)
        return spelling;
    char *text = string_format("%s (%s%s%s)", spelling, symbol_short_path(row->file),
                               row->line ? ":" : "", row->line ? number_plain(row->line).text : "");
    Name title = name_of(text);
    free(text);
    return title;
}

// Both kinds of record start with their place.
static int compare_places(const void *left, const void *right)
{
    const DataPlace *a = left;
    const DataPlace *b = right;
    return a->row != b->row ? compare_counts(a->row, b->row) : compare_counts(a->offset, b->offset);
}

static void write_row(FILE *out, const DataRow *row)
{
    fprintf(out, "# data-row=%s %s\n", row->kind, row->name);
    if (row->file)
        fprintf(out, "# data-place=%" PRIu64 " %s\n", row->line, row->file);
    if (row->type)
        fprintf(out, "# data-type=%" PRIu64 " %s\n", row->size, row->type);
    if (row->type_from)
        fprintf(out, "# data-type-from=%s\n", row->type_from);
}

static void write_cost(FILE *out, const DataCost *cost, size_t event_count)
{
    fprintf(out, "# data-cost=%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, cost->key.place.offset,
            cost->key.function + 1, cost->loaded, cost->unused);
    for (size_t i = 0; i < event_count; i++)
        fprintf(out, " %" PRIu64, cost->cost[i]);
    fputc('\n', out);
}

void data_write(FILE *out, const DataSet *data, size_t event_count)
{
    fprintf(out, "# data=%" PRIu64 "\n", data->line_size);
    for (size_t i = 0; i < data->functions.count; i++) {
        const Symbol *function = map_at(&data->functions, i);
        fprintf(out, "# data-ob=%s\n# data-fl=%s\n# data-fn=%s\n", function->object, function->file,
                function->name);
    }
    uint32_t *fields = map_sorted(&data->fields, compare_places);
    uint32_t *costs = map_sorted(&data->costs, compare_places);
    for (size_t row = 0, next_field = 0, next_cost = 0; row < data->rows.count; row++) {
        write_row(out, map_at(&data->rows, row));
        for (; next_field < data->fields.count; next_field++) {
            const DataField *field = map_at(&data->fields, fields[next_field]);
            if (field->place.row != row)
                break;
            fprintf(out, "# data-field=%" PRIu64 " %" PRIu64 " %s\n", field->place.offset,
                    field->size, field->name);
        }
        for (; next_cost < data->costs.count; next_cost++) {
            const DataCost *cost = map_at(&data->costs, costs[next_cost]);
            if (cost->key.place.row != row)
                break;
            write_cost(out, cost, event_count);
        }
    }
    free(fields);
    free(costs);
}
