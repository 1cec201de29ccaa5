// SPDX-License-Identifier: GPL-2.0-or-later
// A table of figures, aligned to the right, with a caption at the end of each row.
#ifndef ARCGRIND_TEXT_TABLE_H
#define ARCGRIND_TEXT_TABLE_H

#include "model/symbol.h"
#include "text/screen.h"

typedef struct {
    char **cells;
    char *caption;
    char *place; // Shown after the caption if there is room. May be NULL.
    Style style;
} Row;

typedef struct {
    size_t column_count;
    Row *rows; // The first holds the headings.
    size_t row_count;
    size_t capacity;
} Table;

#define CELLS(...) ((const char *const[]){__VA_ARGS__, NULL})
// For cells whose number varies, gathered in a List.
#define CELLS_IN(list) ((const char *const *)(list).items)

// The last heading is that of the captions.
Table table_new(const char *const *headings);

// The style applies to the figures.
void table_add(Table *table, const char *const *cells, const char *caption, const char *place,
               Style style);

// A row whose caption is a function, named as --names says.
void table_add_function(Table *table, const char *const *cells, const Symbol *function,
                        Style style);

// Frees the table.
void table_print(Table *table, const Screen *screen);

#endif
