// SPDX-License-Identifier: GPL-2.0-or-later
#include "compare/matching.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/likeness.h"
#include "names/spelling.h"
#include "select/lookup.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// What of its name a function must share with its partner, or NULL if it is to be left alone.
typedef Name Spelling(const Function *function);

// How much of their paths two functions of the same name must have in common.
typedef struct {
    unsigned file_components;
    unsigned object_components;
} Strictness;

typedef struct {
    Symbol key;
    size_t count[SIDES];
    uint32_t function[SIDES];
} Candidates;

static Name tail_or_nothing(Name path, unsigned components)
{
    return components ? name_of(path_tail(path, components)) : NULL;
}

// Pairs the functions that have exactly one candidate at this strictness. Nothing is guessed.
static void pair_unique(Pairing *pairing, Name *const names[SIDES], Strictness strictness)
{
    Map groups = map_new(sizeof(Symbol), sizeof(Candidates));
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < pairing->graphs[side]->functions.count; i++) {
            if (!names[side][i] || pairing_has(pairing, side, i))
                continue;
            const Symbol *symbol = &graph_function(pairing->graphs[side], i)->symbol;
            Symbol key = {names[side][i], tail_or_nothing(symbol->file, strictness.file_components),
                          tail_or_nothing(symbol->object, strictness.object_components)};
            Candidates *candidates = map_get(&groups, &key);
            candidates->count[side]++;
            candidates->function[side] = i;
        }
    }
    for (size_t i = 0; i < groups.count; i++) {
        const Candidates *group = map_at(&groups, i);
        if (group->count[OLD] == 1 && group->count[NEW] == 1)
            pairing_add(pairing, group->function[OLD], group->function[NEW]);
    }
    map_clear(&groups);
}

static void pair_by_name(Pairing *pairing, Spelling *spell)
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
    Name *names[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Graph *graph = pairing->graphs[side];
        names[side] = allocate(graph->functions.count, sizeof(Name));
        for (size_t i = 0; i < graph->functions.count; i++) {
            const Function *function = graph_function(graph, i);
            if (pairing_has(pairing, side, i))
                continue;
            names[side][i] =
                pairing->is_same_build[side][i] ? function->symbol.name : spell(function);
        }
    }
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        pair_unique(pairing, names, rounds[i]);
    free(names[OLD]);
    free(names[NEW]);
}

static Name spell_whole(const Function *function)
{
    return likeness_is_numbered(function) ? NULL : function->symbol.name;
}

static Name spell_without_versions(const Function *function)
{
    return likeness_is_numbered(function) ? NULL : spelling_without_versions(function->symbol.name);
}

// A symbol spells a template's result as it is declared, as auto for one. For a static template
// that is only ever inlined, GCC records just the type that it turned out to be.
static Name spell_without_result(const Function *function)
{
    return spelling_without_return_type(spelling_without_numbers(function->symbol.name));
}

static Name spell_without_arguments(const Function *function)
{
    return spelling_without_template_arguments(spell_without_result(function));
}

// The parameters of a template follow from its arguments.
static Name spell_as_template(const Function *function)
{
    Name brief = spelling_brief(spelling_without_numbers(function->symbol.name));
    return strchr(brief, '<') ? spelling_without_template_arguments(brief) : NULL;
}

// By build id. A merged profile can have several for one object, which then is no single build.
static bool *find_same_builds(const Graph *graph, const Profile *other)
{
    typedef struct {
        Name object;
        bool differs;
    } Verdict;
    Map other_ids = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < other->build_ids.count; i++)
        map_number(&other_ids, &((const BuildId *)map_at(&other->build_ids, i))->id);
    Map verdicts = map_new(sizeof(Name), sizeof(Verdict));
    for (size_t i = 0; i < graph->profile->build_ids.count; i++) {
        const BuildId *build = map_at(&graph->profile->build_ids, i);
        bool is_repeated = map_find(&verdicts, &build->object);
        ((Verdict *)map_get(&verdicts, &build->object))->differs =
            is_repeated || build->id == name_of(NO_BUILD_ID) || !map_find(&other_ids, &build->id);
    }
    bool *is_same = allocate(graph->functions.count, sizeof *is_same);
    for (size_t i = 0; i < graph->functions.count; i++) {
        const Verdict *verdict = map_find(&verdicts, &graph_function(graph, i)->symbol.object);
        is_same[i] = verdict && !verdict->differs;
    }
    map_clear(&verdicts);
    map_clear(&other_ids);
    return is_same;
}

static Pair *list_pairs(const Pairing *pairing, size_t *count)
{
    const Graph *old = pairing->graphs[OLD];
    const Graph *new = pairing->graphs[NEW];
    Pair *pairs = allocate(old->functions.count + new->functions.count, sizeof *pairs);
    *count = 0;
    for (size_t i = 0; i < old->functions.count; i++) {
        uint32_t partner = pairing->partners[OLD][i];
        pairs[(*count)++] = (Pair){graph_function(old, i),
                                   partner == NO_FUNCTION ? NULL : graph_function(new, partner),
                                   partner != NO_FUNCTION && pairing->is_same_build[OLD][i] &&
                                       pairing->is_same_build[NEW][partner]};
    }
    for (size_t i = 0; i < new->functions.count; i++) {
        if (!pairing_has(pairing, NEW, i))
            pairs[(*count)++] = (Pair){.new = graph_function(new, i)};
    }
    return pairs;
}

Pair *matching_pair(const Graph *old, const Graph *new, size_t *count)
{
    Pairing pairing = {.graphs = {old, new}};
    for (int side = 0; side < SIDES; side++) {
        size_t functions = pairing.graphs[side]->functions.count;
        pairing.partners[side] = allocate(functions, sizeof(uint32_t));
        for (size_t i = 0; i < functions; i++)
            pairing.partners[side][i] = NO_FUNCTION;
        pairing.is_same_build[side] =
            find_same_builds(pairing.graphs[side], pairing.graphs[!side]->profile);
    }
    pair_by_name(&pairing, spell_whole);
    pair_by_name(&pairing, spell_without_versions);
    likeness_pair_numbered(&pairing);
    pair_by_name(&pairing, spell_without_result);
    pair_by_name(&pairing, spell_without_arguments);
    pair_by_name(&pairing, spell_as_template);
    likeness_pair_renamed(&pairing);
    Pair *pairs = list_pairs(&pairing, count);
    for (int side = 0; side < SIDES; side++) {
        free(pairing.partners[side]);
        free(pairing.is_same_build[side]);
    }
    return pairs;
}

void matching_mark_named(const Graph *old, const Graph *new, const Pair *pairs, size_t count,
                         const char *pattern, bool *is_named)
{
    Lookup lookup = lookup_new(pattern);
    lookup_offer_graph(&lookup, old);
    lookup_offer_graph(&lookup, new);
    if (!lookup_conclude(&lookup)) {
        message("no function that matches '%s' is in both profiles", pattern);
        lookup_fail(&lookup);
    }
    bool *in_old = lookup_found_in(&lookup, old);
    bool *in_new = lookup_found_in(&lookup, new);
    for (size_t i = 0; i < count; i++)
        is_named[i] = (pairs[i].old && in_old[graph_number(old, pairs[i].old)]) ||
                      (pairs[i].new &&in_new[graph_number(new, pairs[i].new)]);
    free(in_old);
    free(in_new);
    lookup_free(&lookup);
}
