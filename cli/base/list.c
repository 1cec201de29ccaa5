// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/list.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void list_take(List *list, char *text)
{
    if (list->count + 2 > list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = reallocate(list->items, list->capacity, sizeof *list->items);
    }
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void list_add(List *list, const char *text)
{
    list_take(list, string_copy(text, strlen(text)));
}

void list_add_all(List *list, char *const *texts)
{
    for (; texts && *texts; texts++)
        list_add(list, *texts);
}

void list_add_words(List *list, const char *text, const char *separators)
{
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        list_take(list, string_copy(text, length));
        text += length;
    }
}

char *list_join_lines(const List *list)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "%s\n", list->items[i]);
    fclose(out);
    return text;
}

void list_free(List *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (List){0};
}
