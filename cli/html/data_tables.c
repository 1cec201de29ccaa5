// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/data_tables.h"

#include "names/naming.h"

#include <string.h>

static void write_row(Json *json, const DataRow *row)
{
    bool is_heap = strcmp(row->kind, "heap") == 0;
    json_open(json, NULL, '{');
    json_string(json, "kind", row->kind);
    json_string(json, "name", row->name);
    json_string(json, "title",
                data_row_title(row, is_heap ? naming_show_briefly(row->name) : row->name));
    json_string(json, "file", row->file ? symbol_short_path(row->file) : "");
    json_count(json, "line", row->line);
    json_string(json, "type", row->type);
    json_string(json, "typeFrom", row->type_from);
    json_count(json, "size", row->size);
    json_close(json, '}');
}

static void open_record(Json *json, DataPlace place)
{
    json_open(json, NULL, '[');
    json_count(json, NULL, place.row);
    json_count(json, NULL, place.offset);
}

void data_tables_write(Embedding *embedding, const RunFunctions *run, const Profile *part)
{
    const DataSet *data = &part->data;
    if (data->part_count == 0)
        return;
    embedding_open_table(embedding, "misses");
    Json json = {.out = embedding->table};
    json_open(&json, NULL, '{');
    json_count(&json, "lineSize", data->line_size);
    json_open(&json, "rows", '[');
    for (size_t i = 0; i < data->rows.count; i++)
        write_row(&json, map_at(&data->rows, i));
    json_close(&json, ']');
    json_open(&json, "fields", '[');
    for (size_t i = 0; i < data->fields.count; i++) {
        const DataField *field = map_at(&data->fields, i);
        open_record(&json, field->place);
        json_count(&json, NULL, field->size);
        json_string(&json, NULL, field->name);
        json_close(&json, ']');
    }
    json_close(&json, ']');
    json_open(&json, "costs", '[');
    for (size_t i = 0; i < data->costs.count; i++) {
        const DataCost *cost = map_at(&data->costs, i);
        open_record(&json, cost->key.place);
        json_count(
            &json, NULL,
            embedding_function(embedding, run, map_at(&data->functions, cost->key.function)));
        json_count(&json, NULL, cost->loaded);
        json_count(&json, NULL, cost->unused);
        for (size_t event = 0; event < part->events.count; event++)
            json_count(&json, NULL, cost->cost[event]);
        json_close(&json, ']');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    embedding_close_table(embedding);
}
