// SPDX-License-Identifier: GPL-2.0-or-later
// The grammar of functions' names, as demanglers and debug information spell them for C, C++ and
// Rust. The tool, the helper and the command all read names with it, so it uses no libc and never
// allocates. Any text is accepted, and each function reads it at most a few times.
//
//     RESULT SCOPE::SCOPE::NAME<ARGUMENTS>(PARAMETERS) const
//
// Only the instance of a C++ template has a result. Each scope, and each word of a result, is a
// component.
#ifndef ARCGRIND_COMMON_NAME_SCANNER_H
#define ARCGRIND_COMMON_NAME_SCANNER_H

#include <stdbool.h>
#include <stddef.h>

// How deep a scan is inside brackets. Within round ones, < and > may be comparisons.
typedef struct {
    size_t round; // Square brackets and braces count too.
    size_t angle;
} NameNesting;

static inline bool name_is_outside(NameNesting nesting)
{
    return nesting.round == 0 && nesting.angle == 0;
}

static inline bool name_is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// What follows the prefix, or NULL if the text does not start with it.
static inline const char *name_after(const char *text, const char *prefix)
{
    for (; *prefix; prefix++) {
        if (*text++ != *prefix)
            return NULL;
    }
    return text;
}

// The same for a prefix that must not be followed by more of a word.
static inline const char *name_after_word(const char *text, const char *word)
{
    const char *rest = name_after(text, word);
    return rest && !name_is_word_character(*rest) ? rest : NULL;
}

// Any later < opens template arguments, as in operator==<int>.
static inline const char *name_after_operator_symbols(const char *symbols)
{
    if (name_after(symbols, "()"))
        return symbols + 2;
    while (*symbols == '<')
        symbols++;
    while (*symbols == '>' || *symbols == '=' || *symbols == '-')
        symbols++;
    return symbols;
}

// Moves past one token: a word, an arrow, a character, or an operator's name, whose symbols are no
// brackets. The text must not be at its end.
static inline const char *name_step(const char *text, NameNesting *nesting)
{
    const char *symbols = name_after_word(text, "operator");
    if (symbols)
        return name_after_operator_symbols(symbols);
    if (name_is_word_character(*text)) {
        while (name_is_word_character(*text))
            text++;
        return text;
    }
    if (name_after(text, "->"))
        return text + 2;
    if (*text == '(' || *text == '[' || *text == '{')
        nesting->round++;
    else if ((*text == ')' || *text == ']' || *text == '}') && nesting->round > 0)
        nesting->round--;
    else if (*text == '<' && nesting->round == 0)
        nesting->angle++;
    else if (*text == '>' && nesting->round == 0 && nesting->angle > 0)
        nesting->angle--;
    return text + 1;
}

// A bracket that follows a name opens its arguments. Others belong to the name, as in
// (anonymous namespace)::f or <T as Trait>::f.
static inline bool name_precedes(const char *name, const char *bracket)
{
    return bracket > name && bracket[-1] != ' ' && bracket[-1] != ':';
}

// Where the parameters start, or the end of the name if it has none.
static inline const char *name_parameters(const char *name)
{
    const char *parameters = NULL;
    const char *next = name;
    for (NameNesting nesting = {0, 0}; *next; next = name_step(next, &nesting)) {
        if (*next == '(' && name_is_outside(nesting) && name_precedes(name, next))
            parameters = next;
        else if (*next == ':' && name_is_outside(nesting)) // Those were of an enclosing function.
            parameters = NULL;
    }
    return parameters ? parameters : next;
}

// Whether the text starts as in "f() const &::g" after the parameters.
static inline bool name_qualifies_scope(const char *text)
{
    enum { MOST_QUALIFIERS = 3 };
    for (int i = 0; i < MOST_QUALIFIERS && *text == ' '; i++) {
        const char *const words[] = {" const", " volatile", " &&", " &"};
        const char *rest = NULL;
        for (size_t j = 0; !rest && j < sizeof words / sizeof *words; j++)
            rest = name_after(text, words[j]);
        text = rest ? rest : text;
    }
    return name_after(text, "::") != NULL;
}

// Where the next component starts, or NULL if there is none before `end`. From "int a::b<c::d>::f"
// it leads to "a::b<c::d>::f", "b<c::d>::f" and "f".
//
// The name of an operator may have blanks and scopes of its own, as in "operator std::string". Only
// its parameters show that something local to it follows.
static inline const char *name_next_component(const char *name, const char *end)
{
    bool is_in_operator = name_after_word(name, "operator") != NULL;
    NameNesting nesting = {0, 0};
    for (const char *next = name; next < end; next = name_step(next, &nesting)) {
        if (!name_is_outside(nesting))
            continue;
        is_in_operator &= *next != '(';
        bool ends_word = *next == ' ' && !name_qualifies_scope(next);
        const char *rest = ends_word ? next + 1 : name_after(next, "::");
        // Rust has fold::<u64>, and the type of an impl as a scope.
        if (!is_in_operator && rest && rest < end && (*rest != '<' || name_after(rest, "<impl ")))
            return rest;
    }
    return NULL;
}

// What follows a template's result, or the whole name if it has none.
static inline const char *name_after_result(const char *name)
{
    const char *start = name;
    const char *end = name_parameters(name);
    if (!*end || end[-1] != '>')
        return name;
    for (const char *next = name; (next = name_next_component(next, end));) {
        if (next[-1] == ' ')
            start = next;
    }
    return start;
}

// A result that points to a function or an array surrounds the name, as in void (*f<T>(T))(int).
// This is where the name starts in there, or NULL if the result is of another kind.
static inline const char *name_inside_result(const char *name)
{
    NameNesting nesting = {0, 0};
    for (const char *next = name; *next; next = name_step(next, &nesting)) {
        const char *inner = name_is_outside(nesting) ? name_after(next, " (") : NULL;
        if (!inner || (*inner != '*' && *inner != '&'))
            continue;
        while (*inner == '*' || *inner == '&' || name_after(inner, "(*"))
            inner++;
        return inner;
    }
    return NULL;
}

// Whether it is a lambda, a closure or a member of a local class, whose name holds that of the
// function around it.
static inline bool name_is_local(const char *name)
{
    const char *end = name_parameters(name);
    const char *start = name_after_result(name);
    NameNesting nesting = {0, 0};
    for (const char *next = start; next < end; next = name_step(next, &nesting)) {
        if (name_is_outside(nesting) && (*next == '{' || name_after(next, "$_") ||
                                         (*next == '(' && name_precedes(start, next))))
            return true;
    }
    return false;
}

// Where the template arguments at the end of a name start, or its end if there are none. Also
// counts them.
static inline const char *name_template_arguments(const char *name, size_t *count)
{
    const char *opening = NULL;
    const char *next = name;
    for (NameNesting nesting = {0, 0}; *next; next = name_step(next, &nesting)) {
        if (name_is_outside(nesting)) {
            opening = *next == '<' && next > name ? next : NULL;
            *count = next[1] != '>';
        } else if (*next == ',' && nesting.round == 0 && nesting.angle == 1) {
            ++*count;
        }
    }
    *count = opening ? *count : 0;
    return opening ? opening : next;
}

// Where the name of a type ends, and its pointers or the next type begin.
static inline const char *name_end_of_type(const char *text, const char *end)
{
    for (NameNesting nesting = {0, 0}; text < end; text = name_step(text, &nesting)) {
        char c = *text;
        bool is_before_bracket = c == ' ' && (text[1] == '(' || text[1] == '[' || text[1] == '>');
        if (name_is_outside(nesting) && (c == '*' || c == '&' || c == ',' || c == '>' || c == ')' ||
                                         c == '[' || is_before_bracket))
            return text;
    }
    return end;
}

#endif
