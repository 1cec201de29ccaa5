// SPDX-License-Identifier: GPL-2.0-or-later
#include "compare/matching.h"

#include "base/memory.h"
#include "base/text.h"
#include "names/spelling.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { OLD, NEW, SIDES };

// How much two functions of the same name must have in common.
typedef struct {
    unsigned file_components;
    unsigned object_components;
} Strictness;

typedef struct {
    Symbol key;
    size_t count[SIDES];
    size_t function[SIDES];
} Candidates;

typedef struct {
    const Graph *graphs[SIDES];
    bool *is_paired[SIDES];
    Pair *pairs;
    size_t count;
    Name (*spell)(Name name); // What of their names two functions must share.
} Matching;

static Name tail_or_nothing(Name path, unsigned components)
{
    return components ? name_of(path_tail(path, components)) : NULL;
}

static void gather(const Matching *matching, int side, Strictness strictness, Map *groups)
{
    for (size_t i = 0; i < matching->graphs[side]->functions.count; i++) {
        if (matching->is_paired[side][i])
            continue;
        const Symbol *symbol = &graph_function(matching->graphs[side], i)->symbol;
        Symbol key = {matching->spell(symbol->name),
                      tail_or_nothing(symbol->file, strictness.file_components),
                      tail_or_nothing(symbol->object, strictness.object_components)};
        Candidates *candidates = map_get(groups, &key);
        candidates->count[side]++;
        candidates->function[side] = i;
    }
}

// Pairs the functions that have exactly one candidate at this strictness. Nothing is guessed.
static void pair_unique(Matching *matching, Strictness strictness)
{
    Map groups = map_new(sizeof(Symbol), sizeof(Candidates));
    gather(matching, OLD, strictness, &groups);
    gather(matching, NEW, strictness, &groups);
    for (size_t i = 0; i < groups.count; i++) {
        const Candidates *group = map_at(&groups, i);
        if (group->count[OLD] != 1 || group->count[NEW] != 1)
            continue;
        matching->is_paired[OLD][group->function[OLD]] = true;
        matching->is_paired[NEW][group->function[NEW]] = true;
        matching->pairs[matching->count++] =
            (Pair){graph_function(matching->graphs[OLD], group->function[OLD]),
                   graph_function(matching->graphs[NEW], group->function[NEW])};
    }
    map_clear(&groups);
}

static void add_unpaired(Matching *matching, int side)
{
    for (size_t i = 0; i < matching->graphs[side]->functions.count; i++) {
        const Function *function = graph_function(matching->graphs[side], i);
        if (!matching->is_paired[side][i])
            matching->pairs[matching->count++] =
                side == OLD ? (Pair){function, NULL} : (Pair){NULL, function};
    }
    free(matching->is_paired[side]);
}

static Name spell_whole(Name name)
{
    return name;
}

// The parameters and the return type of a template follow from its arguments.
static Name spell_as_template(Name name)
{
    Name brief = spelling_brief(name);
    return strchr(brief, '<') ? spelling_without_template_arguments(brief) : name;
}

Pair *matching_pair(const Graph *old, const Graph *new, size_t *count)
{
    static const Strictness rounds[] = {
        {UINT_MAX, UINT_MAX},
        {4, 1},
        {3, 1},
        {2, 1},
        {1, 1},
        {4, 0},
        {3, 0},
        {2, 0},
        {1, 0},
        {0, 1},
        {0, 0},
    };
    Matching matching = {
        .graphs = {old, new},
        .is_paired = {allocate(old->functions.count, sizeof(bool)),
                      allocate(new->functions.count, sizeof(bool))},
        .pairs = allocate(old->functions.count + new->functions.count, sizeof(Pair)),
    };
    Name (*const spellings[])(Name) = {spell_whole, spelling_without_template_arguments,
                                       spell_as_template};
    for (size_t spelling = 0; spelling < COUNT_OF(spellings); spelling++) {
        matching.spell = spellings[spelling];
        for (size_t i = 0; i < COUNT_OF(rounds); i++)
            pair_unique(&matching, rounds[i]);
    }
    add_unpaired(&matching, OLD);
    add_unpaired(&matching, NEW);
    *count = matching.count;
    return matching.pairs;
}
