// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/visible.h"

#include "base/array.h"
#include "base/numbers.h"
#include "names/spelling.h"
#include "select/runtimes.h"

#include <stdlib.h>

typedef struct {
    Symbol caller, callee;
} SymbolPair;

typedef struct {
    const Profile *from;
    Profile *to;
    Hiding *hiding;
    bool has_stacks;
    bool *is_gone;  // For each context of `from`.
    Map call_backs; // With stacks: the calls of hidden functions that lead on to visible ones.
} Reduction;

static Symbol function_of(const Profile *profile, size_t context)
{
    Symbol symbol = profile_context(profile, context)->symbol;
    if (!profile->traits[TRAIT_PLAIN_NAMES])
        symbol.name = spelling_function(symbol.name);
    return symbol;
}

static uint32_t copy_of(Reduction *reduction, size_t context)
{
    return map_number(&reduction->to->contexts, &profile_context(reduction->from, context)->symbol);
}

static void add_self(Profile *profile, size_t context, const uint64_t *costs)
{
    costs_add(((Context *)map_at(&profile->contexts, context))->self, costs, profile->events.count);
}

static void add_arc(Profile *profile, ArcKey key, Calls calls, const uint64_t *costs)
{
    Arc *arc = map_get(&profile->arcs, &key);
    calls_add(&arc->calls, calls);
    costs_add(arc->cost, costs, profile->events.count);
}

static void note_call_backs(Reduction *reduction, const bool *is_hidden)
{
    const CallTree *tree = &reduction->from->tree;
    bool *leads_to_visible = allocate(tree->nodes.count, sizeof *leads_to_visible);
    for (size_t i = tree->nodes.count; i-- > 1;) {
        NodeKey key = call_tree_node(tree, i)->key;
        leads_to_visible[key.parent] |= leads_to_visible[i] || !is_hidden[key.symbol];
        if (key.parent && is_hidden[key.symbol] && leads_to_visible[i])
            map_number(&reduction->call_backs, &(SymbolPair){*call_tree_symbol(tree, key.parent),
                                                             *call_tree_symbol(tree, i)});
    }
    free(leads_to_visible);
}

// A collapsed recursion leaves a node with calls but no cost. Its cost is in the nearest ancestor
// of the same function, which for an interpreter may be running another function of the script.
static bool mixes_scripts(const CallTree *tree, const bool *is_hidden)
{
    uint64_t *totals = call_tree_totals(tree);
    uint32_t *scripts = allocate(tree->nodes.count, sizeof *scripts); // Symbols, plus one.
    bool is_mixed = false;
    for (size_t i = 1; !is_mixed && i < tree->nodes.count; i++) {
        NodeKey key = call_tree_node(tree, i)->key;
        const Symbol *symbol = call_tree_symbol(tree, i);
        scripts[i] = runtimes_is_script(symbol) ? key.symbol + 1 : scripts[key.parent];
        if (!scripts[i] || !is_hidden[key.symbol] || totals[i * tree->event_count] > 0 ||
            runtimes_of_object(symbol->object) == RUNTIME_NONE)
            continue;
        uint32_t above = key.parent;
        while (above && call_tree_node(tree, above)->key.symbol != key.symbol)
            above = call_tree_node(tree, above)->key.parent;
        is_mixed = above && scripts[above] != scripts[i];
    }
    free(scripts);
    free(totals);
    return is_mixed;
}

static void hide_in_tree(Reduction *reduction)
{
    const CallTree *from = &reduction->from->tree;
    CallTree *to = &reduction->to->tree;
    bool *is_hidden = allocate(from->symbols.count, sizeof *is_hidden);
    bool has_scripts = false;
    for (size_t i = 0; i < from->symbols.count; i++) {
        has_scripts |= runtimes_is_script(map_at(&from->symbols, i));
        is_hidden[i] = hiding_covers(reduction->hiding, map_at(&from->symbols, i));
        map_number(&to->symbols, map_at(&from->symbols, i));
    }
    if (has_scripts && mixes_scripts(from, is_hidden))
        reduction->hiding->unsure_in = reduction->from->first_path;
    uint32_t *places = allocate(from->nodes.count, sizeof *places);
    for (size_t i = 1; i < from->nodes.count; i++) {
        const TreeNode *node = call_tree_node(from, i);
        NodeKey key = {places[node->key.parent], node->key.symbol};
        if (key.parent && is_hidden[key.symbol]) {
            places[i] = key.parent;
            costs_add(((TreeNode *)map_at(&to->nodes, key.parent))->self, node->self,
                      to->event_count);
        } else {
            places[i] = call_tree_add(to, key, node->calls, node->self);
        }
    }
    if (reduction->from->kept_positions)
        note_call_backs(reduction, is_hidden);
    free(places);
    free(is_hidden);
}

// Going up from the visible contexts, keeps every one that leads to them.
static void keep_callers_of_visible(Reduction *reduction)
{
    const Profile *from = reduction->from;
    uint32_t *last_arc = allocate(from->contexts.count, sizeof *last_arc); // Plus one.
    uint32_t *earlier_arc = allocate(from->arcs.count, sizeof *earlier_arc);
    for (uint32_t i = 0; i < from->arcs.count; i++) {
        uint32_t callee = ((const Arc *)map_at(&from->arcs, i))->key.callee;
        earlier_arc[i] = last_arc[callee];
        last_arc[callee] = i + 1;
    }
    Numbers kept = {0};
    for (uint32_t i = 0; i < from->contexts.count; i++) {
        if (!reduction->is_gone[i])
            numbers_add(&kept, i);
    }
    for (size_t i = 0; i < kept.count; i++) {
        for (uint32_t arc = last_arc[kept.items[i]]; arc; arc = earlier_arc[arc - 1]) {
            uint32_t caller = ((const Arc *)map_at(&from->arcs, arc - 1))->key.caller;
            if (!reduction->is_gone[caller])
                continue;
            reduction->is_gone[caller] = false;
            reduction->hiding->still_shown_in =
                from->path_without_stacks ? from->path_without_stacks : from->first_path;
            numbers_add(&kept, caller);
        }
    }
    free(kept.items);
    free(earlier_arc);
    free(last_arc);
}

// A hidden context keeps the cost that no call explains, which it had as a root.
static void hide_in_graph(Reduction *reduction)
{
    const Profile *from = reduction->from;
    size_t events = from->events.count;
    uint64_t *spent = allocate(from->contexts.count, events * sizeof *spent);
    uint64_t *explained = allocate(from->contexts.count, events * sizeof *explained);
    for (size_t i = 0; i < from->arcs.count; i++) {
        const Arc *arc = map_at(&from->arcs, i);
        ArcKey key = arc->key;
        if (reduction->is_gone[key.callee]) {
            costs_add(spent + key.caller * events, arc->cost, events);
            costs_add(explained + key.callee * events, arc->cost, events);
        } else {
            add_arc(reduction->to,
                    (ArcKey){copy_of(reduction, key.caller), copy_of(reduction, key.callee)},
                    arc->calls, arc->cost);
        }
    }
    for (size_t i = 0; i < from->contexts.count; i++) {
        uint64_t *self = spent + i * events;
        costs_add(self, profile_context(from, i)->self, events);
        for (size_t event = 0; event < events; event++)
            self[event] -= smaller(self[event], explained[i * events + event]);
        add_self(reduction->to, copy_of(reduction, i), self);
    }
    free(explained);
    free(spent);
}

static Site copy_site(Reduction *reduction, Site site)
{
    Symbol function = function_of(reduction->from, site.context);
    site.context = reduction->has_stacks ? map_number(&reduction->to->contexts, &function)
                                         : copy_of(reduction, site.context);
    return site;
}

static void add_site_cost(Reduction *reduction, Site site, const uint64_t *costs)
{
    site = copy_site(reduction, site);
    costs_add(((SiteCost *)map_get(&reduction->to->sites, &site))->self, costs,
              reduction->to->events.count);
}

// Stacks hold no lines, so a call that leads on to visible code remains a call on its line.
static bool becomes_self_cost(const Reduction *reduction, const LinkKey *call)
{
    const Profile *from = reduction->from;
    if (!reduction->is_gone[call->to.context] || !reduction->has_stacks)
        return reduction->is_gone[call->to.context];
    SymbolPair pair = {function_of(from, call->from.context), function_of(from, call->to.context)};
    return !map_find(&reduction->call_backs, &pair) &&
           !spelling_is_inner(profile_context(from, call->to.context)->symbol.name,
                              pair.callee.name);
}

static void hide_in_lines(Reduction *reduction)
{
    const Profile *from = reduction->from;
    for (size_t i = 0; i < from->sites.count; i++) {
        const SiteCost *record = map_at(&from->sites, i);
        if (!reduction->is_gone[record->site.context])
            add_site_cost(reduction, record->site, record->self);
    }
    for (size_t i = 0; i < from->links.count; i++) {
        const Link *link = map_at(&from->links, i);
        LinkKey key = link->key;
        if (key.kind != LINK_CALL || reduction->is_gone[key.from.context])
            continue;
        if (becomes_self_cost(reduction, &key)) {
            add_site_cost(reduction, key.from, link->cost);
            continue;
        }
        key.from = copy_site(reduction, key.from);
        key.to.context = copy_of(reduction, key.to.context);
        Link *copy = map_get(&reduction->to->links, &key);
        copy->count = saturating_add(copy->count, link->count);
        costs_add(copy->cost, link->cost, from->events.count);
    }
}

Profile *visible_copy(const Profile *profile, Hiding *hiding)
{
    Reduction reduction = {
        .from = profile,
        .to = profile_new_like(profile),
        .hiding = hiding,
        .has_stacks = !profile->path_without_stacks && !call_tree_is_cut(&profile->tree),
        .is_gone = allocate(profile->contexts.count, sizeof(bool)),
        .call_backs = map_new(sizeof(SymbolPair), sizeof(SymbolPair)),
    };
    for (size_t i = 0; i < profile->contexts.count; i++) {
        Symbol function = function_of(profile, i);
        reduction.is_gone[i] = hiding_covers(hiding, &function);
    }
    hide_in_tree(&reduction);
    if (reduction.has_stacks) {
        profile_derive_graph(reduction.to);
    } else {
        keep_callers_of_visible(&reduction);
        hide_in_graph(&reduction);
    }
    hide_in_lines(&reduction);
    map_clear(&reduction.call_backs);
    free(reduction.is_gone);
    return reduction.to;
}

Profile *visible_replace(Profile *profile, Hiding *hiding)
{
    if (hiding->patterns.count == 0)
        return profile;
    Profile *visible = visible_copy(profile, hiding);
    profile_free(profile);
    return visible;
}
