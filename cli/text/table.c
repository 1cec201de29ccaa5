// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/table.h"

#include "base/utf8.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "names/naming.h"

#include <stdlib.h>
#include <string.h>

// A caption keeps this much even on a narrow screen, where the line then wraps.
enum { GAP = 2, MIN_CAPTION_WIDTH = 20 };

Table table_new(const char *const *headings)
{
    Table table = {0};
    while (headings[table.column_count + 1])
        table.column_count++;
    table_add(&table, headings, headings[table.column_count], NULL, STYLE_BOLD);
    return table;
}

void table_add(Table *table, const char *const *cells, const char *caption, const char *place,
               Style style)
{
    if (table->row_count == table->capacity) {
        table->capacity = 2 * table->capacity + 32;
        table->rows = reallocate(table->rows, table->capacity, sizeof *table->rows);
    }
    Row *row = &table->rows[table->row_count++];
    row->cells = allocate(table->column_count, sizeof *row->cells);
    for (size_t i = 0; i < table->column_count; i++)
        row->cells[i] = escape_plain_copy(cells[i]);
    row->caption = escape_plain_copy(caption);
    row->place = place ? escape_plain_copy(place) : NULL;
    row->style = style;
}

void table_add_function(Table *table, const char *const *cells, const Symbol *function, Style style)
{
    table_add(table, cells, naming_show(function->name), symbol_place(function), style);
}

static void table_free(Table *table)
{
    for (Row *row = table->rows; row < table->rows + table->row_count; row++) {
        for (size_t i = 0; i < table->column_count; i++)
            free(row->cells[i]);
        free(row->cells);
        free(row->caption);
        free(row->place);
    }
    free(table->rows);
}

static void print_caption(const Row *row, const Screen *screen, size_t room)
{
    char *caption = naming_fit(row->caption, room);
    screen_write(screen, row->style == STYLE_BOLD ? STYLE_BOLD : STYLE_PLAIN, caption);
    if (row->place) {
        char *place = string_format("  [%s]", row->place);
        if (utf8_width(caption) + utf8_width(place) <= room)
            screen_write(screen, STYLE_DIM, place);
        free(place);
    }
    free(caption);
}

static void print_text(const Table *table, const Screen *screen)
{
    const Row *end = table->rows + table->row_count;
    size_t *widths = allocate(table->column_count, sizeof *widths);
    size_t used = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        for (const Row *row = table->rows; row < end; row++)
            widths[i] = larger(widths[i], utf8_width(row->cells[i]));
        used += widths[i] + GAP;
    }
    size_t room = screen->width ? larger(screen->width, used + MIN_CAPTION_WIDTH) - used : SIZE_MAX;

    for (const Row *row = table->rows; row < end; row++) {
        size_t padding = 0; // Held back so that no line ends in blanks.
        for (size_t i = 0; i < table->column_count; i++, padding += GAP) {
            padding += widths[i] - utf8_width(row->cells[i]);
            if (!*row->cells[i])
                continue;
            fprintf(screen->out, "%*s", (int)padding, "");
            screen_write(screen, row->style, row->cells[i]);
            padding = 0;
        }
        fprintf(screen->out, "%*s", *row->caption ? (int)padding : 0, "");
        print_caption(row, screen, room);
        fputc('\n', screen->out);
    }
    free(widths);
}

// A heading may hold an event's name, which is any text.
static void write_markdown_heading(FILE *out, const char *text)
{
    fputc(' ', out);
    if (strpbrk(text, "\\`*_[]<>|&~"))
        escape_markdown(out, text);
    else
        fputs(text, out);
    fputs(" |", out);
}

static void print_markdown(const Table *table, FILE *out)
{
    fprintf(out, "| %s |", table->rows->caption);
    for (size_t i = 0; i < table->column_count; i++)
        write_markdown_heading(out, table->rows->cells[i]);
    fputs("\n| --- |", out);
    for (size_t i = 0; i < table->column_count; i++)
        fputs(" ---: |", out);
    for (const Row *row = table->rows + 1; row < table->rows + table->row_count; row++) {
        fputs("\n| ", out);
        escape_markdown(out, row->caption);
        if (row->place) {
            fputs(" in ", out);
            escape_markdown(out, row->place);
        }
        fputs(" |", out);
        for (size_t i = 0; i < table->column_count; i++)
            fprintf(out, " %s |", row->cells[i]);
    }
    fputc('\n', out);
}

void table_print(Table *table, const Screen *screen)
{
    if (screen->is_markdown)
        print_markdown(table, screen->out);
    else
        print_text(table, screen);
    table_free(table);
}
