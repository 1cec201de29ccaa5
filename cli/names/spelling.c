// SPDX-License-Identifier: GPL-2.0-or-later
#include "names/spelling.h"

#include "base/utf8.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "common/name_scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define ELLIPSIS "..."
#define LAMBDA "{lambda"
#define LAMBDA_LENGTH ((ptrdiff_t)sizeof LAMBDA - 1)
#define DIGITS "0123456789"

// Not every apostrophe separates: Rust has Iter<'a>, and Python <method 'read' of 'file' objects>.
Name spelling_function(Name context)
{
    const char *last = strrchr(context, '\'');
    if (!last || last == context)
        return context;
    NameNesting nesting = {0};
    for (const char *next = context; *next; next = name_step(next, &nesting)) {
        if (*next != '\'' || !name_is_outside(nesting))
            continue;
        if (next == context || next[-1] == ' ' || next[-1] == ':' || next[1] == '\0')
            break;
        return name_intern(context, (size_t)(next - context));
    }
    uint64_t level = 0;
    return parse_number(last + 1, &level) ? name_intern(context, (size_t)(last - context))
                                          : context;
}

bool spelling_is_inner(Name context, Name function)
{
    const char *suffix = context + strlen(function);
    size_t digits = *suffix ? strspn(suffix + 1, DIGITS) : 0;
    return digits > 0 && (suffix[digits + 1] == '\0' || suffix[digits + 1] == '\'');
}

// Whether the text is nothing but suffixes such as .constprop.0.isra.0
static bool is_clone_suffix(const char *text)
{
    static const char *const kinds[] = {".isra",     ".constprop",  ".part",       ".cold",
                                        ".lto_priv", ".llvm",       ".localalias", ".clone",
                                        ".__uniq",   ".specialized"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *rest = text_after(text, kinds[i]);
        if (rest && (*rest == '\0' || (*rest == '.' && !isupper((unsigned char)rest[1]))))
            return true;
    }
    return false;
}

static bool is_rust_hash(const char *text)
{
    const char *digits = text_after(text, "::h");
    return digits && strspn(digits, DIGITS "abcdef") == 16 && (!digits[16] || digits[16] == '.');
}

static bool is_symbol_version(const char *text)
{
    size_t signs = strspn(text, "@");
    return (signs == 1 || signs == 2) && isupper((unsigned char)text[signs]) &&
           text[signs + strspn(text + signs, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_." DIGITS)] == '\0';
}

Name spelling_across_builds(Name function)
{
    for (const char *next = function + (*function != '\0'); *next; next++) {
        if ((*next == '.' && is_clone_suffix(next)) || (*next == ':' && is_rust_hash(next)) ||
            (*next == '@' && next[-1] != '@' && is_symbol_version(next)) ||
            (*next == ' ' && (text_after(next, " [clone .") || text_after(next, " (.llvm."))))
            return name_intern(function, (size_t)(next - function));
    }
    return function;
}

Name spelling_without_parameters(Name function)
{
    const char *parameters = name_parameters(function);
    return *parameters ? name_intern(function, (size_t)(parameters - function)) : function;
}

const char *spelling_last_component(const char *name)
{
    const char *end = name + strlen(name);
    for (const char *next; (next = name_next_component(name, end));)
        name = next;
    return name;
}

static void remove_abi_tags(char *text)
{
    for (char *tag, *end; (tag = strstr(text, "[abi:")) && (end = strchr(tag, ']'));)
        memmove(tag, end + 1, strlen(end + 1) + 1);
}

Name spelling_short(Name function)
{
    const char *last =
        spelling_last_component(spelling_without_parameters(spelling_across_builds(function)));
    char *text = string_copy(last, strlen(last));
    remove_abi_tags(text);
    Name name = name_of(text);
    free(text);
    return name;
}

// The length of the number at `next`, if a compiler gave it to something without a name; or 0.
static size_t length_of_ordinal(const char *name, const char *next)
{
    static const struct {
        const char *before, *after;
    } forms[] = {{"#", "}"}, {"$_", ""}, {"._anon_", ""}, {"(line ", ")"}};
    size_t digits =
        is_digit(*next) && next > name && !is_digit(next[-1]) ? strspn(next, DIGITS) : 0;
    for (size_t i = 0; digits > 0 && i < COUNT_OF(forms); i++) {
        size_t length = strlen(forms[i].before);
        if ((size_t)(next - name) >= length && text_after(next - length, forms[i].before) &&
            text_after(next + digits, forms[i].after))
            return digits;
    }
    return 0;
}

static Name without(Name function, size_t (*length_to_drop)(const char *name, const char *next))
{
    char *text = string_format("%s", function);
    char *out = text;
    for (const char *next = function; *next;) {
        size_t length = length_to_drop(function, next);
        if (length == 0)
            *out++ = *next++;
        next += length;
    }
    Name name = name_intern(text, (size_t)(out - text));
    free(text);
    return name;
}

Name spelling_without_ordinals(Name function)
{
    return without(function, length_of_ordinal);
}

// The length of the version at `next`: digits and underscores that follow a "v" or an underscore,
// and that end a scope. Otherwise 0.
static size_t length_of_version(const char *name, const char *next)
{
    if (!is_digit(*next) || next == name)
        return 0;
    bool follows_v = next[-1] == 'v' && (next - 1 == name || !isalnum((unsigned char)next[-2]));
    bool starts = follows_v || (next[-1] == '_' && (next - 1 == name || !is_digit(next[-2])));
    size_t length = starts ? strspn(next, DIGITS "_") : 0;
    return text_after(next + length, "::") ? length : 0;
}

Name spelling_without_versions(Name function)
{
    return without(function, length_of_version);
}

Name spelling_without_numbers(Name function)
{
    return spelling_without_ordinals(spelling_without_versions(function));
}

bool spelling_is_address(Name function)
{
    const char *digits = text_after(function, "0x");
    return digits && *digits && !digits[strspn(digits, DIGITS "abcdefABCDEF")];
}

Name spelling_stem(const char *short_name)
{
    const char *end = short_name;
    NameNesting nesting = {0};
    while (*end && *end != '<')
        end = name_step(end, &nesting);
    while (end > short_name && (end[-1] == ' ' || end[-1] == ':'))
        end--;
    return name_intern(short_name, (size_t)(end - short_name));
}

// Rust writes template arguments after "::", and also the type of an impl, which is a scope.
static bool opens_arguments(const char *bracket, const char *name, const char *name_end)
{
    bool is_turbofish =
        *bracket == '<' && name_end > name && name_end[-1] == ':' && !text_after(bracket, "<impl ");
    return is_turbofish || name_precedes(name, name_end);
}

// Replaces what is inside the outermost brackets of one kind, unless that would save nothing.
static void replace_arguments(char *name, char opening, const char *replacement)
{
    char *out = name;
    NameNesting nesting = {0};
    for (const char *next = name; *next;) {
        const char *start = next;
        NameNesting before = nesting;
        bool is_in_lambda = before.round == 1 && opening == '(' && out - name >= LAMBDA_LENGTH &&
                            text_after(out - LAMBDA_LENGTH, LAMBDA);
        bool opens = *start == opening && opens_arguments(start, name, out) &&
                     (before.round == 0 || is_in_lambda);
        do
            next = name_step(next, &nesting);
        while (opens && *next && (nesting.round != before.round || nesting.angle != before.angle));
        size_t length = (size_t)(next - start);
        if (opens && length > strlen(replacement) + 2) {
            char closing = next[-1];
            *out++ = opening;
            out = stpcpy(out, replacement);
            *out++ = closing;
        } else {
            memmove(out, start, length);
            out += length;
        }
    }
    *out = '\0';
}

static void elide(char *name, char opening)
{
    replace_arguments(name, opening, ELLIPSIS);
}

Name spelling_without_return_type(Name function)
{
    return name_of(name_after_result(function));
}

Name spelling_brief(Name function)
{
    char *text =
        string_format("%s", spelling_without_parameters(spelling_without_return_type(function)));
    remove_abi_tags(text);
    elide(text, '<');
    elide(text, '(');
    Name name = name_of(text);
    free(text);
    return name;
}

Name spelling_without_template_arguments(Name function)
{
    char *text = string_format("%s", function);
    replace_arguments(text, '<', "");
    Name name = name_of(text);
    free(text);
    return name;
}

static bool is_or_ends_as(const char *name, const char *text)
{
    const char *tail = text_after(text, ELLIPSIS);
    if (tail && *tail && strlen(tail) <= strlen(name))
        return strcmp(name + strlen(name) - strlen(tail), tail) == 0;
    return strcmp(name, text) == 0;
}

bool spelling_shortens_to(const char *name, const char *text)
{
    if (!strstr(text, ELLIPSIS))
        return false;
    char *shortened = string_format("%s", name);
    elide(shortened, '<');
    bool is_fit = is_or_ends_as(shortened, text);
    elide(shortened, '(');
    is_fit |= is_or_ends_as(shortened, text);
    free(shortened);
    return is_fit;
}

char *spelling_shorten(const char *name, size_t width)
{
    char *text = string_copy(name, strlen(name));
    if (utf8_width(text) > width)
        elide(text, '<');
    if (utf8_width(text) > width)
        elide(text, '(');
    size_t length = utf8_width(text);
    if (length <= width)
        return text;

    const char *tail = text;
    while (*tail && length + strlen(ELLIPSIS) > width)
        length -= utf8_advance(&tail);
    char *shortened = string_format(ELLIPSIS "%s", tail);
    free(text);
    return shortened;
}
