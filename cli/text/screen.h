// SPDX-License-Identifier: GPL-2.0-or-later
// Where text goes, and what that place can show.
#ifndef ARCGRIND_TEXT_SCREEN_H
#define ARCGRIND_TEXT_SCREEN_H

#include <stdbool.h>
#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_WORSE, STYLE_BETTER } Style;

typedef struct {
    FILE *out;
    size_t width; // 0 for a file or a pipe, where nothing is shortened.
    bool has_colour;
    bool is_markdown; // Fields and tables are then written as that.
} Screen;

Screen screen_for(FILE *out);

// Writes text from anywhere: its control characters are escaped.
void screen_write(const Screen *screen, Style style, const char *text);

// Writes a line "KEY VALUE", with the value cut to the screen.
void screen_field(const Screen *screen, const char *key, const char *value);

#endif
