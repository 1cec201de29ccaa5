// SPDX-License-Identifier: GPL-2.0-or-later
// A growing list of strings that it owns. `items` ends in NULL, so it serves as an argv or an
// environment. A zeroed list is empty.
#ifndef ARCGRIND_BASE_LIST_H
#define ARCGRIND_BASE_LIST_H

#include <stddef.h>

typedef struct {
    char **items;
    size_t count;
    size_t capacity;
} List;

void list_add(List *list, const char *text);

// Adds a string from the heap without copying it.
void list_take(List *list, char *text);

// Adds each string of an array that ends in NULL. No array at all counts as an empty one.
void list_add_all(List *list, char *const *texts);

// Adds each word of a text, split at any of the separators.
void list_add_words(List *list, const char *text, const char *separators);

// The strings with a newline after each, as one string to free.
char *list_join_lines(const List *list);

void list_free(List *list);

#endif
