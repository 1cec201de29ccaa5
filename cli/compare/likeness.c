// SPDX-License-Identifier: GPL-2.0-or-later
#include "compare/likeness.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "names/spelling.h"
#include "common/name_scanner.h"
#include "names/captions.h"

#include <stdlib.h>
#include <string.h>

// What two functions of a family can have in common.
typedef enum {
    NAME,
    CALLS,
    SELF,
    INCLUSIVE,
    SELF_PER_CALL,
    CALLERS,
    CALLEES,
    PAIRED_CALLERS, // Those that are in a family too, and have been paired.
    PAIRED_CALLEES,
    PREDECESSOR, // The nearest function of the family that has a lower number and has been paired.
    SAME_FAMILY, // Its family has the same names in both runs.
    IS_NUMBERED,
    IS_CLOSURE,
    FEATURES,
} Feature;

#define HAS(feature) (1U << (feature))
#define UNCHANGED (HAS(CALLS) | HAS(SELF) | HAS(INCLUSIVE))

// How many functions of each side may share the features. Several are paired in order.
typedef enum { ONE_EACH, AS_MANY, ANY_NUMBER } Quota;

typedef struct {
    unsigned shared;
    unsigned required; // These must also not be 0.
    Quota quota;
} Rule;

// From the best evidence to the weakest.
static const Rule rules[] = {
    {HAS(NAME) | UNCHANGED, 0, ANY_NUMBER},
    {UNCHANGED, 0, ONE_EACH},
    {UNCHANGED | HAS(CALLERS) | HAS(CALLEES), 0, ANY_NUMBER},
    {0, HAS(PAIRED_CALLEES), ONE_EACH},
    {HAS(CALLS) | HAS(SELF), HAS(SELF), ONE_EACH},
    {UNCHANGED, 0, ANY_NUMBER},
    {HAS(NAME), HAS(SAME_FAMILY), AS_MANY},
    {HAS(CALLEES), HAS(SELF_PER_CALL), ONE_EACH},
    {0, HAS(PAIRED_CALLERS), ONE_EACH},
    {HAS(CALLERS) | HAS(CALLEES), HAS(CALLS), ONE_EACH},
    {HAS(CALLERS), HAS(CALLEES), ONE_EACH},
    {HAS(CALLERS), HAS(CALLS), ONE_EACH},
    {HAS(PREDECESSOR) | HAS(CALLERS), HAS(IS_NUMBERED), AS_MANY},
    {0, HAS(IS_CLOSURE), AS_MANY},
};

// A new pair is evidence for its neighbours, so the rules start again, but only this often.
enum { MOST_RESTARTS = 64 };

typedef struct {
    const Function *function;
    uint32_t number;
    int side;
    uint64_t family;
    uint64_t features[FEATURES]; // Each is a count or a hash.
} Member;

typedef struct {
    Pairing *pairing;
    Member *members; // By family, then by side, then by number.
    size_t count;
    Member **member_of[SIDES]; // For each function, or NULL.
} Likeness;

typedef struct {
    uint64_t key;
    const Member *member;
} Candidate;

static uint64_t combine(uint64_t a, uint64_t b)
{
    return hash_bytes((uint64_t[]){a, b}, 2 * sizeof a);
}

static uint64_t hash_text(const char *text)
{
    return hash_bytes(text, strlen(text));
}

bool likeness_is_numbered(const Function *function)
{
    Name name = function->symbol.name;
    return spelling_is_address(name) || spelling_without_ordinals(name) != name;
}

// Sets the family and returns true, unless the function is none of those that are to be paired.
typedef bool FamilyRule(const Function *function, uint64_t *family);

// The two builds of a program often have different names, as libraries do not.
static bool by_number(const Function *function, uint64_t *family)
{
    const Symbol *symbol = &function->symbol;
    const char *object = path_tail(symbol->object, 1);
    const char *suffix = strstr(object, ".so");
    *family = spelling_is_address(symbol->name)
                  ? hash_bytes(object, suffix ? (size_t)(suffix - object) : 0)
                  : hash_text(spelling_without_numbers(symbol->name));
    return likeness_is_numbered(function);
}

// The function's own name and that of the scope around it, without any arguments.
static bool by_ending(const Function *function, uint64_t *family)
{
    Name brief = spelling_brief(spelling_without_numbers(function->symbol.name));
    const char *ending = captions_bare(spelling_without_template_arguments(brief));
    const char *end = ending + strlen(ending);
    for (const char *next = name_next_component(ending, end), *after = NULL;
         next && (after = name_next_component(next, end)); next = after)
        ending = next;
    *family = hash_text(ending);
    return !likeness_is_numbered(function) || strchr(function->symbol.name, '<');
}

static Member describe(const Pairing *pairing, int side, uint32_t number, uint64_t family)
{
    const Graph *graph = pairing->graphs[side];
    const Function *function = graph_function(graph, number);
    const Events *events = &graph->profile->events;
    const Events *others = &pairing->graphs[!side]->profile->events;
    // Instructions repeat best. Without them, the first event of the old run will do.
    int event = events_index(events, name_of("Ir"));
    if (event < 0 || events_index(others, name_of("Ir")) < 0)
        event = events_index(events, (side == OLD ? events : others)->names[0]);
    uint64_t self = event < 0 ? 0 : function->self[event];
    uint64_t calls = function->calls.count;
    return (Member){
        function,
        number,
        side,
        family,
        {
            [NAME] = combine(hash_text(spelling_without_versions(function->symbol.name)),
                             hash_text(path_tail(function->symbol.file, 1))),
            [CALLS] = calls,
            [SELF] = self,
            [INCLUSIVE] = event < 0 ? 0 : function->inclusive[event],
            [SELF_PER_CALL] = calls > 0 && self % calls == 0 ? self / calls : 0,
            [IS_NUMBERED] = likeness_is_numbered(function),
            [IS_CLOSURE] =
                spelling_without_ordinals(function->symbol.name) != function->symbol.name,
        }};
}

// Within a family, a longer name has a higher number.
static int compare_members(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    int order = compare_counts(a->family, b->family);
    if (order == 0)
        order = a->side - b->side;
    if (order == 0)
        order = compare_counts(strlen(a->function->symbol.name), strlen(b->function->symbol.name));
    return order ? order : symbol_compare(&a->function->symbol, &b->function->symbol);
}

static void note_same_families(Likeness *likeness)
{
    Member *members = likeness->members;
    for (size_t first = 0, end = 0; first < likeness->count; first = end) {
        uint64_t names[SIDES] = {0};
        for (; end < likeness->count && members[end].family == members[first].family; end++)
            names[members[end].side] += members[end].features[NAME];
        for (size_t i = first; i < end; i++)
            members[i].features[SAME_FAMILY] = names[OLD] == names[NEW];
    }
}

static Likeness gather(Pairing *pairing, FamilyRule *rule)
{
    size_t most = pairing->graphs[OLD]->functions.count + pairing->graphs[NEW]->functions.count;
    Likeness likeness = {.pairing = pairing, .members = allocate(most, sizeof(Member))};
    for (int side = 0; side < SIDES; side++) {
        const Graph *graph = pairing->graphs[side];
        likeness.member_of[side] = allocate(graph->functions.count, sizeof(Member *));
        for (uint32_t i = 0; i < graph->functions.count; i++) {
            uint64_t family = 0;
            if (!pairing->is_same_build[side][i] && !pairing_has(pairing, side, i) &&
                rule(graph_function(graph, i), &family))
                likeness.members[likeness.count++] = describe(pairing, side, i, family);
        }
    }
    qsort(likeness.members, likeness.count, sizeof(Member), compare_members);
    for (Member *member = likeness.members; member < likeness.members + likeness.count; member++)
        likeness.member_of[member->side][member->number] = member;
    note_same_families(&likeness);
    return likeness;
}

// The same on both sides for a pair, and 0 for a function without one.
static uint64_t identity_of(const Pairing *pairing, int side, uint32_t function)
{
    if (!pairing_has(pairing, side, function))
        return 0;
    return combine(1, side == NEW ? function : pairing->partners[OLD][function]);
}

// Sums of hashes do not depend on the order of the arcs.
static void note_neighbour(const Likeness *likeness, int side, uint32_t own, uint32_t other,
                           bool is_callee)
{
    Member *member = likeness->member_of[side][own];
    const Member *neighbour = likeness->member_of[side][other];
    if (!member || own == other)
        return;
    uint64_t identity = identity_of(likeness->pairing, side, other);
    member->features[is_callee ? CALLEES : CALLERS] +=
        !identity && neighbour ? neighbour->family : identity;
    if (neighbour)
        member->features[is_callee ? PAIRED_CALLEES : PAIRED_CALLERS] += identity;
}

// Works out the features that depend on the pairs so far.
static void note_pairs(const Likeness *likeness)
{
    uint64_t predecessor = 0;
    for (size_t i = 0; i < likeness->count; i++) {
        Member *member = &likeness->members[i];
        uint64_t *features = member->features;
        if (i > 0 && (member->family != member[-1].family || member->side != member[-1].side))
            predecessor = 0;
        features[PREDECESSOR] = predecessor;
        features[CALLERS] = features[CALLEES] = 0;
        features[PAIRED_CALLERS] = features[PAIRED_CALLEES] = 0;
        if (pairing_has(likeness->pairing, member->side, member->number))
            predecessor = identity_of(likeness->pairing, member->side, member->number);
    }
    for (int side = 0; side < SIDES; side++) {
        const Map *arcs = &likeness->pairing->graphs[side]->arcs;
        for (size_t i = 0; i < arcs->count; i++) {
            const ArcKey *arc = map_at(arcs, i);
            note_neighbour(likeness, side, arc->caller, arc->callee, true);
            note_neighbour(likeness, side, arc->callee, arc->caller, false);
        }
    }
}

// Returns false if the member lacks what the rule requires.
static bool key_of(const Member *member, const Rule *rule, uint64_t *key)
{
    *key = member->family;
    for (Feature feature = 0; feature < FEATURES; feature++) {
        if (rule->required & HAS(feature) && member->features[feature] == 0)
            return false;
        if ((rule->shared | rule->required) & HAS(feature))
            *key = combine(*key, member->features[feature]);
    }
    return true;
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    return a->key != b->key ? compare_counts(a->key, b->key)
                            : (a->member > b->member) - (a->member < b->member);
}

// Returns whether it has found a pair.
static bool apply(const Likeness *likeness, const Rule *rule)
{
    Candidate *candidates = allocate(likeness->count, sizeof *candidates);
    size_t count = 0;
    for (size_t i = 0; i < likeness->count; i++) {
        const Member *member = candidates[count].member = &likeness->members[i];
        count += !pairing_has(likeness->pairing, member->side, member->number) &&
                 key_of(member, rule, &candidates[count].key);
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    bool has_paired = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t sizes[SIDES] = {0};
        for (; end < count && candidates[end].key == candidates[first].key; end++)
            sizes[candidates[end].member->side]++;
        if ((rule->quota != ANY_NUMBER && sizes[OLD] != sizes[NEW]) ||
            (rule->quota == ONE_EACH && sizes[OLD] != 1))
            continue;
        for (size_t i = 0; i < smaller(sizes[OLD], sizes[NEW]); i++) {
            pairing_add(likeness->pairing, candidates[first + i].member->number,
                        candidates[first + sizes[OLD] + i].member->number);
            has_paired = true;
        }
    }
    free(candidates);
    return has_paired;
}

static void pair_families(Pairing *pairing, FamilyRule *rule)
{
    Likeness likeness = gather(pairing, rule);
    note_pairs(&likeness);
    for (size_t next = 0, restarts = 0; next < COUNT_OF(rules);) {
        if (!apply(&likeness, &rules[next++]))
            continue;
        note_pairs(&likeness);
        if (restarts++ < MOST_RESTARTS)
            next = 0;
    }
    free(likeness.members);
    free(likeness.member_of[OLD]);
    free(likeness.member_of[NEW]);
}

void likeness_pair_numbered(Pairing *pairing)
{
    pair_families(pairing, by_number);
}

void likeness_pair_renamed(Pairing *pairing)
{
    pair_families(pairing, by_ending);
}
