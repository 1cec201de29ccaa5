// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_body.h"

#include "read/reader_callees.h"
#include "read/reader_lines.h"
#include "read/reader_names.h"
#include "read/reader_scripts.h"
#include "base/numbers.h"

#include <string.h>

void reader_reset_scope(Reader *reader)
{
    Name unknown = name_of(UNKNOWN_NAME);
    reader->scope = (Scope){.function = {unknown, unknown, unknown}, .source_file = unknown};
}

static bool reject_word(Reader *reader, const char *expected, const char *word)
{
    int length = (int)smaller(strcspn(word, " \t"), 40);
    if (length == 0)
        return lines_reject(&reader->lines, "the line ends where %s should be", expected);
    if (length >= 20 && (int)strspn(word, "0123456789") >= length)
        return lines_reject(&reader->lines, "%.*s needs more than 64 bits", length, word);
    return lines_reject(&reader->lines, "expected %s, not '%.*s'", expected, length, word);
}

static inline bool ends_word(char c)
{
    return c == ' ' || c == '\0' || c == '\t';
}

// A count that is not a plain number: early Cachegrind's "." for zero, or the negative amount of
// memory that some versions of Xdebug give a function that frees more than it takes.
static bool skip_zero_spelling(const Reader *reader, const char **cursor)
{
    uint64_t ignored = 0;
    char first = *(*cursor)++;
    return first == '.' ||
           (first == '-' && reader->producer == PRODUCER_XDEBUG && scan_number(cursor, &ignored));
}

bool reader_scan_costs(Reader *reader, const char *text, uint64_t *costs)
{
    memset(costs, 0, reader->column_count * sizeof *costs);
    for (size_t column = 0; *(text = skip_blanks(text)); column++) {
        const char *word = text;
        uint64_t count = 0;
        if (!(scan_number(&text, &count) || skip_zero_spelling(reader, &text)) || !ends_word(*text))
            return reject_word(reader, "a count", word);
        if (column == reader->column_count)
            return lines_reject(&reader->lines, "more counts than 'events:' has events");
        costs[reader->columns[column]] = count;
    }
    if (reader->dropped_event)
        costs[reader->dropped_event - 1] = 0;
    return true;
}

static bool scan_subposition(Reader *reader, const char **cursor, uint64_t *position)
{
    const char *word = skip_blanks(*cursor);
    uint64_t number = 0;
    *cursor = word + (*word == '+' || *word == '-' || *word == '*');
    if ((*word != '*' && !scan_number(cursor, &number)) || !ends_word(**cursor))
        return reject_word(reader, "a position", word);
    if (*word == '-' && number > *position)
        return lines_reject(&reader->lines, "a relative position goes below zero");
    if (*word == '-')
        *position -= number;
    else
        *position = is_digit(*word) ? number : *position + number;
    return true;
}

static bool scan_position(Reader *reader, const char **cursor, const uint64_t *origin, Site *site)
{
    memcpy(site->position, origin, sizeof site->position);
    for (unsigned kind = 0; kind < POSITION_KINDS; kind++) {
        if (reader->positions & 1U << kind &&
            !scan_subposition(reader, cursor, &site->position[kind]))
            return false;
    }
    return true;
}

// A context is made when it is first used, since "fn=" may do no more than define an alias.
static Site current_site(Reader *reader)
{
    Scope *scope = &reader->scope;
    if (!scope->has_context) {
        scope->context = reader_scripts_context(reader, &scope->function);
        scope->has_context = true;
        reader_define_function(reader, &scope->function);
    }
    Site site = {.context = scope->context, .file = scope->source_file};
    memcpy(site.position, scope->position, sizeof site.position);
    return site;
}

static bool scan_site(Reader *reader, const char **cursor, Site *site)
{
    *site = current_site(reader);
    return scan_position(reader, cursor, reader->scope.position, site);
}

bool reader_cost_line(Reader *reader, const char *line)
{
    Site site;
    uint64_t costs[MAX_EVENTS];
    if (!scan_site(reader, &line, &site) || !reader_scan_costs(reader, line, costs))
        return false;
    for (size_t i = 0; i < reader->column_count; i++) {
        if (__builtin_add_overflow(reader->sums[i], costs[i], &reader->sums[i]))
            return lines_reject(&reader->lines, "the total of %s needs more than 64 bits",
                                reader->profile->events.names[i]);
    }
    Scope *scope = &reader->scope;
    memcpy(scope->earlier_position, scope->position, sizeof site.position);
    memcpy(scope->position, site.position, sizeof site.position);
    scope->is_inlined = false;
    reader_scripts_place(reader, &site);
    profile_add_self(reader->profile, &site, costs);
    return true;
}

// By the specification the next position is relative to the source of a call or a jump. Callgrind
// itself goes on from the last line of self cost.
static void continue_from(Reader *reader, const Site *source)
{
    if (reader->producer != PRODUCER_CALLGRIND)
        memcpy(reader->scope.position, source->position, sizeof source->position);
}

// The line after a call gives its source and its cost.
static bool read_call_source(Reader *reader, LinkKey *key, uint64_t count)
{
    const char *line = reader_next_line(reader, true);
    if (!line && !reader->lines.failed && reader_is_strict(reader))
        return lines_reject(&reader->lines, "the file is truncated within a call");
    if (!line) {
        reader->is_cut = true;
        return !reader->lines.failed;
    }
    uint64_t costs[MAX_EVENTS];
    if (!scan_site(reader, &line, &key->from) || !reader_scan_costs(reader, line, costs))
        return false;
    continue_from(reader, &key->from);
    reader_add_call(reader, key, count, costs);
    return true;
}

// A jump has no cost. It starts at the position on the next line, if that has one, and otherwise
// at the last position. Any counts on that line are self cost.
static bool read_jump_source(Reader *reader, Site *source)
{
    const char *line = reader_next_line(reader, !reader->has_extensions);
    const char *rest = line;
    *source = current_site(reader);
    if (line && is_cost_line(line) && !scan_site(reader, &rest, source))
        return false;
    if (line && *rest)
        reader->unread_line = line;
    else
        continue_from(reader, source);
    return !reader->lines.failed;
}

static bool scan_count(Reader *reader, const char **cursor, uint64_t *count)
{
    const char *word = *cursor = skip_blanks(*cursor);
    return (scan_number(cursor, count) && (ends_word(**cursor) || **cursor == '/')) ||
           reject_word(reader, "a count", word);
}

static Name name_or(Name name, Name otherwise)
{
    return name ? name : otherwise;
}

// Whatever follows the target is ignored, since Xdebug writes one position too many.
static bool read_call(Reader *reader, const char *text)
{
    Scope *scope = &reader->scope;
    // Further calls to the same function may follow without naming it again.
    if (scope->callee.name) {
        scope->last_callee = scope->callee;
        scope->last_callee_place =
            (Symbol){scope->callee.name, name_or(scope->callee.file, scope->source_file),
                     name_or(scope->callee.object, scope->function.object)};
    }
    if (!scope->last_callee.name)
        return lines_reject(&reader->lines, "a call without a 'cfn=' line before it");
    LinkKey key = {.kind = LINK_CALL, .is_inlined = scope->is_inlined};
    scope->callee = (Symbol){0};
    scope->is_inlined = false;

    // pprof counts a target's address from the cost line before the caller's.
    const uint64_t *origin =
        reader->producer == PRODUCER_PPROF ? scope->earlier_position : scope->position;
    uint64_t count = 0;
    return scan_count(reader, &text, &count) && scan_position(reader, &text, origin, &key.to) &&
           read_call_source(reader, &key, count);
}

// Callgrind writes TAKEN/EXECUTED, although the specification has EXECUTED TAKEN.
static bool scan_branch_counts(Reader *reader, const char **cursor, uint64_t *taken,
                               uint64_t *executed)
{
    if (!scan_count(reader, cursor, executed))
        return false;
    if (**cursor != '/')
        return scan_count(reader, cursor, taken);
    *taken = *executed;
    ++*cursor;
    return scan_count(reader, cursor, executed);
}

static bool read_jump(Reader *reader, const char *text, uint32_t kind)
{
    Scope *scope = &reader->scope;
    LinkKey key = {.kind = kind, .to.file = name_or(scope->jump_file, scope->source_file)};
    Symbol target = scope->function;
    if (scope->jump_function && scope->jump_function != target.name)
        target = (Symbol){scope->jump_function, key.to.file, target.object};
    key.to.context = reader_scripts_context(reader, &target);
    scope->jump_file = scope->jump_function = NULL;

    uint64_t taken = 0;
    uint64_t executed = 0;
    bool has_counts = kind == LINK_BRANCH ? scan_branch_counts(reader, &text, &taken, &executed)
                                          : scan_count(reader, &text, &taken);
    if (!has_counts || !scan_position(reader, &text, scope->position, &key.to) ||
        !read_jump_source(reader, &key.from))
        return false;
    static const uint64_t no_costs[MAX_EVENTS];
    reader_scripts_place(reader, &key.from);
    reader_scripts_place(reader, &key.to);
    profile_add_link(reader->profile, &key, taken, executed, no_costs);
    return true;
}

static bool read_name(Reader *reader, NameSpace space, const char *text, Name *name)
{
    *name = reader_name(reader, space, text);
    return *name != NULL;
}

static bool read_function(Reader *reader, const char *text)
{
    Scope *scope = &reader->scope;
    // Converters for Python give a function's file with "fi=" and never use "fl=".
    if (!scope->has_function_file)
        scope->function.file = scope->source_file;
    scope->source_file = scope->function.file;
    scope->has_context = false;
    scope->last_callee = (Symbol){0};
    return read_name(reader, FUNCTION_NAMES, text, &scope->function.name);
}

static bool read_function_file(Reader *reader, const char *text)
{
    Scope *scope = &reader->scope;
    scope->function.file = scope->source_file = reader_name(reader, FILE_NAMES, text);
    scope->has_function_file = true;
    return scope->source_file != NULL;
}

bool reader_spec_line(Reader *reader, const char *line, size_t key_length)
{
    Scope *scope = &reader->scope;
    const char *text = skip_blanks(line + key_length + 1);
    if (key_is(line, key_length, "calls"))
        return read_call(reader, text);
    if (key_is(line, key_length, "cfn"))
        return read_name(reader, FUNCTION_NAMES, text, &scope->callee.name);
    if (key_is(line, key_length, "cfi") || key_is(line, key_length, "cfl"))
        return read_name(reader, FILE_NAMES, text, &scope->callee.file);
    if (key_is(line, key_length, "cob"))
        return read_name(reader, OBJECT_NAMES, text, &scope->callee.object);
    if (key_is(line, key_length, "fi") || key_is(line, key_length, "fe"))
        return read_name(reader, FILE_NAMES, text, &scope->source_file);
    if (key_is(line, key_length, "fn"))
        return read_function(reader, text);
    if (key_is(line, key_length, "fl"))
        return read_function_file(reader, text);
    if (key_is(line, key_length, "ob"))
        return read_name(reader, OBJECT_NAMES, text, &scope->function.object);
    if (key_is(line, key_length, "jump"))
        return read_jump(reader, text, LINK_JUMP);
    if (key_is(line, key_length, "jcnd"))
        return read_jump(reader, text, LINK_BRANCH);
    if (key_is(line, key_length, "jfi"))
        return read_name(reader, FILE_NAMES, text, &scope->jump_file);
    if (key_is(line, key_length, "jfn"))
        return read_name(reader, FUNCTION_NAMES, text, &scope->jump_function);
    return lines_reject(&reader->lines, "unknown key '%.*s='", (int)smaller(key_length, 40), line);
}
