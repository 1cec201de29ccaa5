// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/data_lines.h"

#include "tool/output/function_numbers.h"
#include "tool/runtime/data_misses.h"
#include "tool/runtime/simulators.h"

static Int compare_cells(const void *left, const void *right)
{
    const DataCell *a = *(const DataCell *const *)left, *b = *(const DataCell *const *)right;
    const Symbol *first = data_misses_function(a), *second = data_misses_function(b);
    Int order = ORDER(a->key.place.row->serial, b->key.place.row->serial);
    order = order ? order : ORDER(a->key.place.offset, b->key.place.offset);
    return order ? order : VG_(strcmp)(first->name->text, second->name->text);
}

static void write_text(Writer *writer, const Name *text)
{
    writer_text(writer, text->text);
    writer_text(writer, "\n");
}

static void write_row(Writer *writer, const DataRowKey *row)
{
    static const HChar *const kinds[DATA_KINDS] = {"variable", "heap", "stack", "file", "other"};
    writer_format(writer, "# data-row=%s ", kinds[row->kind]);
    write_text(writer, row->name);
    if (row->file) {
        writer_format(writer, "# data-place=%lu ", row->line);
        write_text(writer, row->file);
    }
    const Layout *layout = row->layout;
    if (!layout)
        return;
    writer_format(writer, "# data-type=%lu ", layout->size);
    write_text(writer, layout->name);
    if (row->evidence) {
        writer_text(writer, "# data-type-from=");
        write_text(writer, row->evidence);
    }
    for (const Field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        Bool has_no_end = layout->is_open_ended && field->size > layout->size - field->offset;
        writer_format(writer, "# data-field=%lu %lu ", field->offset, has_no_end ? 0 : field->size);
        write_text(writer, field->name);
    }
}

static void write_cell(Writer *writer, const DataCell *cell)
{
    static const Event kinds[2][MISS_LEVELS] = {{EV_D1MR, EV_DLMR, EV_DLDMR},
                                                {EV_D1MW, EV_DLMW, EV_DLDMW}};
    ULong cost[MAX_EVENTS] = {0};
    for (UInt kind = 0; kind < COUNT_OF(kinds); kind++)
        for (UInt level = 0; level < MISS_LEVELS && cell->misses[kind][level]; level++)
            cost[events.index[kinds[kind][level]]] = cell->misses[kind][level];
    UInt function = function_numbers_mention(writer, "data", data_misses_function(cell));
    HChar text[COST_TEXT_SIZE];
    cost_format(text, cost);
    writer_format(writer, "# data-cost=%lu %u %llu %llu%s\n", cell->key.place.offset, function,
                  cell->loaded_bytes, cell->unused_bytes, text);
}

void data_lines_write(Writer *writer, const ThreadProfile *profile)
{
    XArray *cells = NEW_ARRAY(const DataCell *);
    for (const DataCell *cell = data_misses_of(profile); cell; cell = cell->next_used)
        VG_(addToXA)(cells, &cell);
    VG_(setCmpFnXA)(cells, compare_cells);
    VG_(sortXA)(cells);
    writer_format(writer, "# data=%u\n", simulators_geometry().d1.line_size);
    const DataRow *row = NULL;
    for (Word i = 0; i < VG_(sizeXA)(cells); i++) {
        const DataCell *cell = ELEMENT(const DataCell *, cells, i);
        if (cell->key.place.row != row)
            write_row(writer, &(row = cell->key.place.row)->key);
        write_cell(writer, cell);
    }
    VG_(deleteXA)(cells);
    function_numbers_end_section();
}
