// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/data_report.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "names/naming.h"
#include "text/json.h"
#include "text/table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 8, MOST_FUNCTIONS = 3 };

#define OTHER_DATA "the heap between its blocks, anonymous mappings and the like"

// An entry or an item.
typedef struct {
    uint64_t weight, offset;
    size_t number;
} Rank;

static int compare_weights(const void *left, const void *right)
{
    const Rank *a = left;
    const Rank *b = right;
    int order = compare_counts(b->weight, a->weight);
    order = order ? order : compare_counts(a->offset, b->offset);
    return order ? order : compare_counts(a->number, b->number);
}

static int compare_offsets(const void *left, const void *right)
{
    int order = compare_counts(((const Rank *)left)->offset, ((const Rank *)right)->offset);
    return order ? order : compare_weights(left, right);
}

static uint64_t value_of(const DataReport *report, const DataSums *sums, size_t run, size_t metric)
{
    return report->profiles[run] ? data_sums_value(sums, run, &report->metrics[run].items[metric])
                                 : 0;
}

static uint64_t weight_of(const DataReport *report, const DataSums *sums)
{
    return distance(value_of(report, sums, DATA_NEW, 0), value_of(report, sums, DATA_BASE, 0));
}

static Rank *rank_entries(const DataReport *report)
{
    Rank *ranks = allocate(report->listing.count, sizeof *ranks);
    for (size_t i = 0; i < report->listing.count; i++)
        ranks[i] = (Rank){weight_of(report, &report->listing.entries[i].sums), 0, i};
    qsort(ranks, report->listing.count, sizeof *ranks, compare_weights);
    return ranks;
}

static Rank *rank_items(const DataReport *report, const Map *items)
{
    Rank *ranks = allocate(items->count, sizeof *ranks);
    for (size_t i = 0; i < items->count; i++) {
        const DataItem *item = map_at(items, i);
        ranks[i] = (Rank){weight_of(report, &item->sums), item->offset, i};
    }
    qsort(ranks, items->count, sizeof *ranks, compare_weights);
    return ranks;
}

// A long tail of items below a hundredth of their row would bury the others.
static size_t count_shown(const DataReport *report, const Rank *ranks, size_t count, size_t most)
{
    uint64_t all = 0;
    for (size_t i = 0; i < count; i++)
        all = saturating_add(all, ranks[i].weight);
    size_t shown = 0;
    while (shown < count && ranks[shown].weight > 0 &&
           (report->limit == 0 || (shown < most && ranks[shown].weight >= all / 100)))
        shown++;
    return shown;
}

static bool has_use(const DataReport *report)
{
    return report->listing.totals.loaded > 0;
}

static List headings_of(const DataReport *report)
{
    List cells = {0};
    for (size_t i = 0; i < report->metrics->count; i++) {
        list_add(&cells, report->metrics->items[i].name);
        if (report->profiles[DATA_BASE] || i == 0)
            list_add(&cells, report->profiles[DATA_BASE] ? "Change" : "%");
    }
    if (has_use(report))
        list_add(&cells, "Used");
    list_add(&cells, "Data");
    return cells;
}

// Takes over the caption. `sums` is NULL for a line without figures.
static void add_line(Table *table, const DataReport *report, const DataSums *sums, char *caption,
                     const char *place, Style style)
{
    List cells = {0};
    for (size_t i = 0; sums && i < report->metrics->count; i++) {
        uint64_t value = value_of(report, sums, DATA_NEW, i);
        list_add(&cells, number_grouped(value).text);
        if (report->profiles[DATA_BASE])
            list_add(&cells, number_change(value_of(report, sums, DATA_BASE, i), value).text);
        else if (i == 0)
            list_add(
                &cells,
                number_share(value, value_of(report, &report->listing.totals, DATA_NEW, 0)).text);
    }
    if (sums && sums->loaded > 0)
        list_add(&cells, number_share(sums->loaded - sums->unused, sums->loaded).text);
    while (cells.count < table->column_count)
        list_add(&cells, "");
    table_add(table, CELLS_IN(cells), caption, place, style);
    list_free(&cells);
    free(caption);
}

static bool is_last_offset(const DataRow *row, const DataItem *field)
{
    return !row->type && field->offset == LAST_UNNAMED_OFFSET;
}

static char *field_caption(const DataRow *row, const DataItem *field)
{
    Number offset = number_plain(field->offset);
    if (field->key.symbol.name)
        return string_format("  .%s at %s", field->key.symbol.name, offset.text);
    return string_format("  offset %s%s", offset.text, is_last_offset(row, field) ? " and up" : "");
}

static void add_rest(Table *table, const DataReport *report, const Rank *ranks, size_t shown,
                     size_t count, const char *words)
{
    size_t more = 0;
    for (size_t i = shown; i < count; i++)
        more += ranks[i].weight > 0;
    if (more > 0)
        add_line(table, report, NULL,
                 string_format("  and %s more %s%s", number_grouped(more).text, words,
                               more > 1 ? "s" : ""),
                 NULL, STYLE_DIM);
}

static void add_fields(Table *table, const DataReport *report, const DataEntry *entry)
{
    const Map *fields = &entry->fields;
    if (!data_row_has_offsets(&entry->row) ||
        (fields->count == 1 && ((const DataItem *)map_at(fields, 0))->offset == 0 &&
         !((const DataItem *)map_at(fields, 0))->key.symbol.name))
        return;
    Rank *ranks = rank_items(report, fields);
    size_t shown = count_shown(report, ranks, fields->count, MOST_FIELDS);
    qsort(ranks, shown, sizeof *ranks, compare_offsets);
    for (size_t i = 0; i < shown; i++) {
        const DataItem *field = map_at(fields, ranks[i].number);
        add_line(table, report, &field->sums, field_caption(&entry->row, field), NULL, STYLE_PLAIN);
    }
    add_rest(table, report, ranks, shown, fields->count, entry->row.type ? "field" : "offset");
    free(ranks);
}

static void add_functions(Table *table, const DataReport *report, const Map *functions)
{
    Rank *ranks = rank_items(report, functions);
    size_t shown = count_shown(report, ranks, functions->count, MOST_FUNCTIONS);
    for (size_t i = 0; i < shown; i++) {
        const DataItem *function = map_at(functions, ranks[i].number);
        add_line(table, report, &function->sums,
                 string_format("  in %s", naming_show_briefly(function->key.symbol.name)),
                 symbol_place(&function->key.symbol), STYLE_DIM);
    }
    add_rest(table, report, ranks, shown, functions->count, "function");
    free(ranks);
}

static char *type_caption(const DataRow *row)
{
    if (!row->type)
        return string_format("  %s, of unknown type", row->kind);
    char *type = naming_fit(row->type, 60);
    char *caption =
        string_format("  %s, %s of %s byte%s%s%s", row->kind, type, number_grouped(row->size).text,
                      row->size == 1 ? "" : "s", row->type_from ? ", going by " : "",
                      row->type_from ? row->type_from : "");
    free(type);
    return caption;
}

static void add_entry(Table *table, const DataReport *report, const DataEntry *entry)
{
    const DataRow *row = &entry->row;
    bool is_heap = strcmp(row->kind, "heap") == 0;
    Name title = data_row_title(row, is_heap ? naming_show_briefly(row->name) : row->name);
    add_line(table, report, &entry->sums, string_format("%s", title),
             row->file && !is_heap ? symbol_short_path(row->file) : NULL, STYLE_BOLD);
    if (data_row_has_offsets(row))
        add_line(table, report, NULL, type_caption(row), NULL, STYLE_DIM);
    else if (strcmp(row->kind, "other") == 0)
        add_line(table, report, NULL, string_format("  " OTHER_DATA), NULL, STYLE_DIM);
    add_fields(table, report, entry);
    add_functions(table, report, &entry->functions);
}

void data_report_print(const DataReport *report, const Screen *screen)
{
    if (report->profiles[DATA_NEW]->command)
        screen_field(screen, "Program:", report->profiles[DATA_NEW]->command);
    List headings = headings_of(report);
    Table table = table_new(CELLS_IN(headings));
    list_free(&headings);
    add_line(&table, report, &report->listing.totals, string_format("(total)"), NULL, STYLE_PLAIN);
    Rank *ranks = rank_entries(report);
    size_t left_out = 0;
    for (size_t i = 0; i < report->listing.count && ranks[i].weight > 0; i++) {
        if (report->limit == 0 || i < report->limit)
            add_entry(&table, report, &report->listing.entries[ranks[i].number]);
        else
            left_out++;
    }
    free(ranks);
    fputc('\n', screen->out);
    table_print(&table, screen);
    if (left_out > 0)
        fprintf(screen->out, "\n%s more; --limit=0 shows all rows, fields and functions.\n",
                number_grouped(left_out).text);
}

typedef struct {
    Json json;
    const DataReport *report;
    const Metrics *columns;
} JsonWriter;

static void write_costs(JsonWriter *writer, const char *key, const DataSums *sums, size_t run)
{
    static const uint64_t none[MAX_EVENTS];
    if (writer->report->profiles[run])
        json_costs(&writer->json, key, &writer->columns[run],
                   sums->cost[run] ? sums->cost[run] : none);
}

static void write_sums(JsonWriter *writer, const DataSums *sums)
{
    write_costs(writer, "cost", sums, DATA_NEW);
    write_costs(writer, "base_cost", sums, DATA_BASE);
    if (has_use(writer->report)) {
        json_count(&writer->json, "loaded_bytes", sums->loaded);
        json_count(&writer->json, "used_bytes", sums->loaded - sums->unused);
    }
}

static void write_items(JsonWriter *writer, const Map *items, bool are_fields)
{
    Json *json = &writer->json;
    Rank *ranks = rank_items(writer->report, items);
    if (are_fields)
        qsort(ranks, items->count, sizeof *ranks, compare_offsets);
    json_open(json, are_fields ? "fields" : "functions", '[');
    for (size_t i = 0; i < items->count; i++) {
        const DataItem *item = map_at(items, ranks[i].number);
        Name name = item->key.symbol.name;
        json_open(json, NULL, '{');
        json_string(json, "name", are_fields ? name : naming_show(name));
        if (are_fields)
            json_count(json, "offset", item->offset);
        if (are_fields && name)
            json_count(json, "size", item->size);
        write_sums(writer, &item->sums);
        json_close(json, '}');
    }
    json_close(json, ']');
    free(ranks);
}

static void write_entry(JsonWriter *writer, const DataEntry *entry)
{
    Json *json = &writer->json;
    const DataRow *row = &entry->row;
    json_open(json, NULL, '{');
    json_string(json, "name", data_row_title(row, naming_show(row->name)));
    json_string(json, "kind", row->kind);
    json_string(json, "file", row->file);
    json_count(json, "line", row->line);
    json_string(json, "type", row->type);
    json_count(json, "element_size", row->size);
    json_string(json, "type_from", row->type_from);
    write_sums(writer, &entry->sums);
    write_items(writer, &entry->fields, true);
    write_items(writer, &entry->functions, false);
    json_close(json, '}');
}

void data_report_print_json(const DataReport *report, const Metrics *columns)
{
    JsonWriter writer = {{.out = stdout}, report, columns};
    json_open(&writer.json, NULL, '{');
    json_event_names(&writer.json, columns);
    write_costs(&writer, "totals", &report->listing.totals, DATA_NEW);
    write_costs(&writer, "base_totals", &report->listing.totals, DATA_BASE);
    json_open(&writer.json, "data", '[');
    Rank *ranks = rank_entries(report);
    for (size_t i = 0; i < report->listing.count && (report->limit == 0 || i < report->limit);
         i++) {
        const DataEntry *entry = &report->listing.entries[ranks[i].number];
        if (entry->functions.count > 0)
            write_entry(&writer, entry);
    }
    free(ranks);
    json_close(&writer.json, ']');
    json_close(&writer.json, '}');
}
