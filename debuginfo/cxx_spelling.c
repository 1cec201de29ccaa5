// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/cxx_spelling.h"

#include "common/name_scanner.h"
#include "debuginfo/containers.h"

#include <string.h>

// A phrase comes before those that it starts with.
static const char *const phrases[][2] = {
    {"long long unsigned int", "unsigned long long"},
    {"long long int", "long long"},
    {"long unsigned int", "unsigned long"},
    {"long int", "long"},
    {"short unsigned int", "unsigned short"},
    {"short int", "short"},
    {"__int128 unsigned", "unsigned __int128"},
    {"{anonymous}", "(anonymous namespace)"},
    {"std::nullptr_t", "decltype(nullptr)"},
    {"std::basic_istream<char, std::char_traits<char> >", "std::istream"},
    {"std::basic_ostream<char, std::char_traits<char> >", "std::ostream"},
    {"std::basic_iostream<char, std::char_traits<char> >", "std::iostream"},
};

// As the first word of a type, and not as that which follows a pointer.
static bool starts_with_const(const char *text)
{
    size_t length = strlen("const ");
    return strncmp(text, "const ", length) == 0 &&
           (name_is_word_character(text[length]) || text[length] == '{');
}

static char last_of(const Array *output)
{
    return (char)(output->size ? ARRAY_AT(char, output, output->size - 1) : '<');
}

// Returns where the text goes on, which is where it was if it starts with no phrase.
static const char *replace_phrase(Array *output, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (name_after_word(text, phrases[i][0])) {
            array_append(output, phrases[i][1], strlen(phrases[i][1]));
            return text + strlen(phrases[i][0]);
        }
    }
    return text;
}

static void respell(Array *output, const char *text, const char *end)
{
    for (const char *start = text; text < end;) {
        bool starts_word = text == start || !name_is_word_character(text[-1]);
        const char *next = starts_word ? replace_phrase(output, text) : text;
        if (next == text && starts_word && starts_with_const(text)) {
            next = name_end_of_type(text + strlen("const "), end);
            respell(output, text + strlen("const "), next);
            array_append(output, " const", strlen(" const"));
        } else if (next == text) {
            // Only two closing brackets have a space between them.
            if (*next++ != ' ' || *next != '>' || last_of(output) == '>')
                array_append(output, text, 1);
        }
        text = next;
    }
}

char *cxx_respell(const char *text)
{
    Array output = {0};
    respell(&output, text, text + strlen(text));
    array_append(&output, "", 1);
    return output.bytes;
}
