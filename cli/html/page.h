// SPDX-License-Identifier: GPL-2.0-or-later
// Writes an HTML page that needs no other file. Its markup, style and script are in page/, and are
// compiled in. What it shows goes in as data, and never as markup.
#ifndef ARCGRIND_HTML_PAGE_H
#define ARCGRIND_HTML_PAGE_H

#include <stdio.h>

// The lines of each, in arrays that end in NULL.
typedef struct {
    const char *const *html, *const *css, *const *js;
} PageText;

// The script reads its JSON from between these.
#define PAGE_DATA_START "<script type=\"application/json\" id=\"data\">\n"
#define PAGE_DATA_END "</script>\n"

void page_write(const char *path, PageText text, void (*write_data)(FILE *out, void *data),
                void *data);

#endif
