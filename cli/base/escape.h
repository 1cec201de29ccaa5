// SPDX-License-Identifier: GPL-2.0-or-later
// Writes names so that they stay text in each kind of output. A name may hold any bytes; what
// comes out is always valid UTF-8 without control characters.
#ifndef ARCGRIND_BASE_ESCAPE_H
#define ARCGRIND_BASE_ESCAPE_H

#include <stdio.h>

// For terminals: control characters and stray bytes become \xNN. Free the string.
char *escape_plain_copy(const char *text);

// A quoted JSON string, which is also safe inside an HTML <script> element.
void escape_json(FILE *out, const char *text);

// The inside of a quoted Graphviz label.
void escape_dot(FILE *out, const char *text);

// Text within an element of HTML or SVG.
void escape_html(FILE *out, const char *text);

// A Markdown code span that is safe in a table cell.
void escape_markdown(FILE *out, const char *text);

#endif
