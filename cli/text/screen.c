// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/screen.h"

#include "base/utf8.h"
#include "base/escape.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 80, KEY_WIDTH = 9 };

Screen screen_for(FILE *out)
{
    if (!isatty(fileno(out)))
        return (Screen){.out = out};
    struct winsize size = {0};
    ioctl(fileno(out), TIOCGWINSZ, &size);
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool is_plain = (no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0);
    return (Screen){out, size.ws_col ? size.ws_col : DEFAULT_WIDTH, !is_plain, false};
}

void screen_write(const Screen *screen, Style style, const char *text)
{
    static const int codes[] = {
        [STYLE_BOLD] = 1, [STYLE_DIM] = 2, [STYLE_WORSE] = 31, [STYLE_BETTER] = 32};
    bool is_styled = screen->has_colour && style != STYLE_PLAIN && *text;
    if (is_styled)
        fprintf(screen->out, "\033[%dm", codes[style]);
    utf8_write_printable(screen->out, text);
    if (is_styled)
        fputs("\033[0m", screen->out);
}

void screen_field(const Screen *screen, const char *key, const char *value)
{
    static const char ellipsis[] = "...";
    if (screen->is_markdown) {
        fprintf(screen->out, "- %s ", key);
        escape_markdown(screen->out, value);
        fputc('\n', screen->out);
        return;
    }
    char *plain = escape_plain_copy(value);
    size_t taken = KEY_WIDTH + strlen(ellipsis);
    bool is_cut = screen->width > taken && KEY_WIDTH + utf8_width(plain) > screen->width;
    const char *end = is_cut ? plain : plain + strlen(plain);
    for (const char *next = plain; is_cut && (taken += utf8_advance(&next)) <= screen->width;)
        end = next;
    fprintf(screen->out, "%-*s%.*s%s\n", KEY_WIDTH, key, (int)(end - plain), plain,
            is_cut ? ellipsis : "");
    free(plain);
}
