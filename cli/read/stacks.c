// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/stacks.h"

#include "base/lines.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "read/reader.h"
#include "names/spelling.h"

#include <stdlib.h>
#include <string.h>

// A browser still opens a page of this many.
enum { MAX_FRAMES = 10000000 };

enum { BILLION = 1000000000 };

Stacks stacks_new(bool is_comparison, const char *event, Hiding *hiding)
{
    Stacks stacks = {map_new(sizeof(FrameKey), sizeof(Frame)), is_comparison, {{0}}, event, hiding};
    map_number(&stacks.frames, &(FrameKey){SIZE_MAX, name_of("all")});
    return stacks;
}

void stacks_free(Stacks *stacks)
{
    map_clear(&stacks->frames);
}

static Name frame_name(const Stacks *stacks, Name name)
{
    return stacks->is_comparison ? spelling_across_builds(name) : name;
}

// A root stays even if it is hidden.
static size_t descend(Stacks *stacks, size_t parent, Name name, bool is_hidden)
{
    return parent && is_hidden ? parent : map_number(&stacks->frames, &(FrameKey){parent, name});
}

// Reads 12, 0.5 or 1e-05.
static bool parse_amount(const char *text, Amount *amount)
{
    *amount = (Amount){0};
    if (parse_number(text, &amount->whole))
        return true;
    char *end = NULL;
    long double value = strtold(text, &end);
    if ((!is_digit(*text) && *text != '.') || *end || value >= 0x1p64L)
        return false;
    amount->whole = (uint64_t)value;
    amount->billionths = (uint64_t)((value - (long double)amount->whole) * BILLION + 0.5L);
    return true;
}

// Returns false if the sum needs more than 64 bits.
static bool add_amount(Amount *sum, Amount amount)
{
    uint64_t billionths = sum->billionths + amount.billionths;
    sum->billionths = billionths % BILLION;
    return !__builtin_add_overflow(sum->whole, amount.whole, &sum->whole) &&
           !__builtin_add_overflow(sum->whole, billionths / BILLION, &sum->whole);
}

static bool add_line(Stacks *stacks, Lines *lines, const char *line, Run run)
{
    const char *number = line + strlen(line);
    while (number > line && number[-1] != ' ' && number[-1] != '\t')
        number--;
    Amount count;
    if (number == line || !parse_amount(number, &count))
        return lines_reject(lines, "expected a stack and a count, as in 'main;f 12', not '%.60s'",
                            line);
    if (!add_amount(&stacks->totals[run], count))
        return lines_reject(lines, "the total needs more than 64 bits");

    const char *end = number;
    while (end[-1] == ' ' || end[-1] == '\t')
        end--;
    size_t frame = 0;
    while (line < end) {
        const char *separator = memchr(line, ';', (size_t)(end - line));
        const char *name_end = separator ? separator : end;
        Symbol symbol = {name_intern(line, (size_t)(name_end - line)), UNKNOWN_NAME, UNKNOWN_NAME};
        frame = descend(stacks, frame, frame_name(stacks, symbol.name),
                        hiding_covers(stacks->hiding, &symbol));
        if (stacks->frames.count > MAX_FRAMES)
            return lines_reject(lines, "more than %s frames", number_grouped(MAX_FRAMES).text);
        line = name_end + 1;
    }
    return add_amount(&((Frame *)map_at(&stacks->frames, frame))->self[run], count);
}

static bool is_profile_header(const char *line)
{
    return text_after(line, "# callgrind format") || text_after(line, "version: ") ||
           text_after(line, "events: ");
}

bool stacks_add_profile(Stacks *stacks, const Profile *profile, Run run)
{
    if (!profile_check_stacks(profile))
        return false;
    const CallTree *tree = &profile->tree;
    Metric metric = events_choose(&profile->events, stacks->event);
    bool *is_hidden = allocate(tree->symbols.count, sizeof *is_hidden);
    Name *names = allocate(tree->symbols.count, sizeof *names);
    for (size_t i = 0; i < tree->symbols.count; i++) {
        const Symbol *symbol = map_at(&tree->symbols, i);
        is_hidden[i] = hiding_covers(stacks->hiding, symbol);
        names[i] = frame_name(stacks, symbol->name);
    }
    size_t *frames = allocate(tree->nodes.count, sizeof *frames);
    bool fits = true;
    for (size_t i = 1; fits && i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, i);
        frames[i] = descend(stacks, frames[node->key.parent], names[node->key.symbol],
                            is_hidden[node->key.symbol]);
        Amount self = {.whole = metric_value(&metric, node->self)};
        fits = stacks->frames.count <= MAX_FRAMES && add_amount(&stacks->totals[run], self) &&
               add_amount(&((Frame *)map_at(&stacks->frames, frames[i]))->self[run], self);
    }
    if (!fits)
        message("%s: more than %s frames, or a total of more than 64 bits", profile->first_path,
                number_grouped(MAX_FRAMES).text);
    free(frames);
    free(names);
    free(is_hidden);
    return fits;
}

static bool add_profile_file(Stacks *stacks, Lines lines, const char *first_line, Run run)
{
    Profile *profile = profile_new(KEEP_STACKS);
    bool is_read = reader_add_lines(profile, lines, first_line, NULL) &&
                   stacks_add_profile(stacks, profile, run);
    profile_free(profile);
    return is_read;
}

bool stacks_add_file(Stacks *stacks, const char *path, Run run)
{
    Lines lines;
    if (!lines_open(&lines, path))
        return false;
    const char *line = lines_next(&lines);
    while (line && !*line)
        line = lines_next(&lines);
    if (line && is_profile_header(line))
        return add_profile_file(stacks, lines, line, run);
    if (line && stacks->event)
        lines_reject(&lines, "folded stacks have no events to choose from");
    for (; line && !lines.failed; line = lines_next(&lines)) {
        if (*line && !text_after(line, "# ") && strcmp(line, "#") != 0)
            add_line(stacks, &lines, line, run);
    }
    return lines_close(&lines);
}

bool stacks_have_cost(const Stacks *stacks, Run run)
{
    return stacks->totals[run].whole > 0 || stacks->totals[run].billionths > 0;
}
