// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/escape.h"

#include "base/utf8.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

char *escape_plain_copy(const char *text)
{
    char *copy = NULL;
    size_t length = 0;
    FILE *out = string_stream(&copy, &length);
    utf8_write_printable(out, text);
    fclose(out);
    return copy;
}

void escape_json(FILE *out, const char *text)
{
    putc_unlocked('"', out);
    while (*text) {
        uint32_t code = 0;
        size_t length = utf8_decode(text, &code);
        bool opens_markup = code == '<' && (text[1] == '/' || text[1] == '!');
        if (length == 0)
            fputs("\\ufffd", out);
        else if (utf8_is_control(code) || opens_markup)
            fprintf(out, "\\u%04x", (unsigned)code);
        else if (code == '"' || code == '\\')
            fprintf(out, "\\%c", *text);
        else
            fwrite_unlocked(text, 1, length, out);
        text += length ? length : 1;
    }
    putc_unlocked('"', out);
}

void escape_dot(FILE *out, const char *text)
{
    char *plain = escape_plain_copy(text);
    for (const char *next = plain; *next; next++) {
        if (*next == '"' || *next == '\\')
            fputc('\\', out);
        fputc(*next, out);
        if (*next == '&') // Graphviz expands entities even in plain labels.
            fputs("amp;", out);
    }
    free(plain);
}

void escape_html(FILE *out, const char *text)
{
    char *plain = escape_plain_copy(text);
    for (const char *next = plain; *next; next++)
        fprintf(out, strchr("<>&\"'", *next) ? "&#%d;" : "%c", *next);
    free(plain);
}

// A code span ends at the first run of as many backticks as opened it.
static void write_fence(FILE *out, const char *text)
{
    size_t longest = 0;
    while ((text = strchr(text, '`'))) {
        size_t run = strspn(text, "`");
        longest = larger(longest, run);
        text += run;
    }
    for (size_t i = 0; i <= longest; i++)
        fputc('`', out);
}

void escape_markdown(FILE *out, const char *text)
{
    char *plain = escape_plain_copy(text);
    const char *padding = strchr(plain, '`') ? " " : "";
    write_fence(out, plain);
    fputs(padding, out);
    for (const char *next = plain; *next; next++) {
        if (*next == '|')
            fputs("\\|", out);
        else if (*next == '\\' && next[1] == '|') // It would cancel the escape of the bar.
            fputs("\\x5c", out);
        else
            fputc(*next, out);
    }
    fputs(padding, out);
    write_fence(out, plain);
    free(plain);
}
