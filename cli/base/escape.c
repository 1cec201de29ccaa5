// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/escape.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

// The length of the UTF-8 character at the start of the text, or 0 if it is malformed.
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (unsigned char)*text;
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code > 0xf4)
        return 0;
    size_t length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < lowest[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

void escape_plain(FILE *out, const char *text)
{
    while (*text) {
        uint32_t code = 0;
        size_t length = decode(text, &code);
        if (length == 0 || is_control(code))
            fprintf(out, "\\x%02x", (unsigned char)*text++);
        else
            for (; length > 0; length--)
                putc_unlocked(*text++, out);
    }
}

char *escape_plain_copy(const char *text)
{
    char *copy = NULL;
    size_t length = 0;
    FILE *out = string_stream(&copy, &length);
    escape_plain(out, text);
    fclose(out);
    return copy;
}

void escape_json(FILE *out, const char *text)
{
    putc_unlocked('"', out);
    while (*text) {
        uint32_t code = 0;
        size_t length = decode(text, &code);
        bool opens_markup = code == '<' && (text[1] == '/' || text[1] == '!');
        if (length == 0)
            fputs("\\ufffd", out);
        else if (is_control(code) || opens_markup)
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
