// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/folded_stacks.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// A browser still opens a page of this many.
enum { MAX_FRAMES = 10000000 };
enum { BILLION = 1000000000 };
enum { WHOLE, BILLIONTHS, COLUMNS };

typedef struct {
    const char *stack_end;
    uint64_t amount[COLUMNS];
} Count;

FoldedStacks folded_stacks_new(void)
{
    return (FoldedStacks){.tree = call_tree_new(COLUMNS)};
}

bool folded_stacks_is_profile(const char *line)
{
    static const char *const starts[] = {"# callgrind format", "version: ", "events: "};
    bool is_profile = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        is_profile |= text_after(line, starts[i]) != NULL;
    return is_profile;
}

// Reads 12, 0.5 or 1e-05.
static bool parse_amount(const char *text, const char *end, uint64_t *amount)
{
    const char *cursor = text;
    amount[BILLIONTHS] = 0;
    if (scan_number(&cursor, &amount[WHOLE]) && cursor == end)
        return true;
    char *stop = NULL;
    long double value = strtold(text, &stop);
    if ((!is_digit(*text) && *text != '.') || stop != end || value >= 0x1p64L)
        return false;
    amount[WHOLE] = (uint64_t)value;
    amount[BILLIONTHS] = (uint64_t)((value - (long double)amount[WHOLE]) * BILLION + 0.5L);
    return true;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

// Takes the last word before `end` as a count. The line does not start with a blank.
static bool split_count(const char *line, const char *end, Count *count)
{
    const char *word = end;
    while (word > line && !is_blank(word[-1]))
        word--;
    if (word == line || !parse_amount(word, end, count->amount))
        return false;
    for (count->stack_end = word; is_blank(count->stack_end[-1]);)
        count->stack_end--;
    return true;
}

static bool add_stack(FoldedStacks *stacks, Lines *lines, const char *line, const char *end,
                      const uint64_t *amount)
{
    static const uint64_t nothing[COLUMNS];
    uint64_t billionths = stacks->billionths_total + amount[BILLIONTHS];
    stacks->billionths_total = billionths % BILLION;
    if (__builtin_add_overflow(stacks->whole_total, amount[WHOLE], &stacks->whole_total) ||
        __builtin_add_overflow(stacks->whole_total, billionths / BILLION, &stacks->whole_total))
        return lines_reject(lines, "the total needs more than 64 bits");
    Name unknown = name_of(UNKNOWN_NAME);
    for (uint32_t node = 0; line < end;) {
        const char *separator = memchr(line, ';', (size_t)(end - line));
        const char *name_end = separator ? separator : end;
        Symbol symbol = {name_intern(line, (size_t)(name_end - line)), unknown, unknown};
        line = name_end + 1;
        node = call_tree_add(&stacks->tree,
                             (NodeKey){node, map_number(&stacks->tree.symbols, &symbol)},
                             (Calls){0}, line < end ? nothing : amount);
        if (stacks->tree.nodes.count > MAX_FRAMES)
            return lines_reject(lines, "more than %s frames", number_grouped(MAX_FRAMES).text);
    }
    return true;
}

// `old` is NULL for a line with one count.
static bool add_line(Lines *lines, const char *line, FoldedStacks *stacks, FoldedStacks *old)
{
    Count last;
    Count first;
    if (!split_count(line, line + strlen(line), &last))
        return lines_reject(lines, "expected a stack and a count, as in 'main;f 12', not '%.60s'",
                            line);
    if (!old || !split_count(line, last.stack_end, &first))
        return add_stack(stacks, lines, line, last.stack_end, last.amount);
    return add_stack(old, lines, line, first.stack_end, first.amount) &&
           add_stack(stacks, lines, line, first.stack_end, last.amount);
}

// A name may end in a number too, as in "worker 1 500". But a comparison has each stack only once.
static bool may_be_comparison(const char *line, Map *seen)
{
    Count last;
    Count first;
    size_t known = seen->count;
    return split_count(line, line + strlen(line), &last) &&
           split_count(line, last.stack_end, &first) &&
           map_number(seen, &(uint64_t){hash_bytes(line, (size_t)(first.stack_end - line))}) ==
               known;
}

static const char *skip_comments(Lines *lines, const char *line)
{
    while (line && (!*line || text_after(line, "# ") || strcmp(line, "#") == 0))
        line = lines_next(lines);
    return line;
}

bool folded_stacks_read(Lines lines, const char *line, FoldedStacks *stacks, FoldedStacks *old)
{
    List waiting = {0}; // The lines so far, while they leave open how many counts there are.
    Map seen = map_new(sizeof(uint64_t), sizeof(uint64_t));
    for (; (line = skip_comments(&lines, line)) && may_be_comparison(line, &seen);
         line = lines_next(&lines))
        list_add(&waiting, line);
    map_clear(&seen);
    bool is_comparison = !line && waiting.count > 0;
    if (is_comparison && !old && !lines.failed)
        lines_reject(&lines, "every stack has an old and a new count, so this file is a whole "
                             "comparison; give it alone");
    if (is_comparison && old)
        old->first_path = lines.path;
    if (!stacks->first_path)
        stacks->first_path = lines.path;
    for (size_t i = 0; i < waiting.count && !lines.failed; i++)
        add_line(&lines, waiting.items[i], stacks, is_comparison ? old : NULL);
    list_free(&waiting);
    while (line && !lines.failed && add_line(&lines, line, stacks, NULL))
        line = skip_comments(&lines, lines_next(&lines));
    return lines_close(&lines);
}

// How many units a whole count has.
static uint64_t choose_scale(const FoldedStacks *stacks, unsigned most_decimals, unsigned *decimals)
{
    uint64_t scale = 1;
    for (size_t i = 1; i < stacks->tree.nodes.count; i++) {
        while (call_tree_node(&stacks->tree, i)->self[BILLIONTHS] % (BILLION / scale) != 0 &&
               *decimals < most_decimals &&
               stacks->whole_total < MAX_EXACT_IN_SCRIPTS / scale / 10) {
            scale *= 10;
            ++*decimals;
        }
    }
    return scale;
}

unsigned folded_stacks_fill(const FoldedStacks *stacks, Profile *profile, unsigned most_decimals)
{
    unsigned decimals = 0;
    uint64_t scale = choose_scale(stacks, most_decimals, &decimals);
    uint64_t step = BILLION / scale;
    for (size_t i = 0; i < stacks->tree.symbols.count; i++)
        map_number(&profile->tree.symbols, map_at(&stacks->tree.symbols, i));
    uint64_t costs[MAX_EVENTS] = {0};
    for (size_t i = 1; i < stacks->tree.nodes.count; i++) {
        const TreeNode *node = call_tree_node(&stacks->tree, i);
        costs[0] =
            saturating_add(node->self[WHOLE] * scale, (node->self[BILLIONTHS] + step / 2) / step);
        costs_add(profile->totals, costs, 1);
        call_tree_add(&profile->tree, node->key, (Calls){0}, costs);
    }
    profile->traits[TRAIT_PLAIN_NAMES] = true;
    profile_derive_graph(profile);
    return decimals;
}
