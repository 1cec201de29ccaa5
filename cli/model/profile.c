// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/profile.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

const char *const position_names[POSITION_KINDS] = {"instr", "bb", "line"};

const char *const trait_descriptions[TRAIT_KINDS] = {
    [TRAIT_CACHEGRIND] = "Origin: Cachegrind",
    [TRAIT_PLAIN_NAMES] = "Names: without contexts",
    [TRAIT_JOINED_TIERS] = "Names: with tiers joined",
    [TRAIT_INCOMPLETE] = "Input: incomplete",
};

Profile *profile_new(unsigned kept)
{
    Profile *profile = allocate(1, sizeof *profile);
    profile->kept_positions = kept & ALL_POSITIONS;
    profile->keeps_stacks = kept & KEEP_STACKS;
    profile->build_ids = map_new(sizeof(BuildId), sizeof(BuildId));
    profile->sources = map_new(sizeof(Name), sizeof(RecordedSource));
    profile->benchmark_names = map_new(sizeof(Name), sizeof(Name));
    profile->positions_in_all = ALL_POSITIONS;
    return profile;
}

void profile_set_events(Profile *profile, const Name *names, size_t count)
{
    size_t costs_size = count * sizeof(uint64_t);
    memcpy(profile->events.names, names, count * sizeof *names);
    profile->events.count = count;
    profile->contexts = map_new(sizeof(Symbol), sizeof(Context) + costs_size);
    profile->arcs = map_new(sizeof(ArcKey), sizeof(Arc) + costs_size);
    profile->sites = map_new(sizeof(Site), sizeof(SiteCost) + costs_size);
    profile->links = map_new(sizeof(LinkKey), sizeof(Link) + costs_size);
    profile->tree = call_tree_new(count);
    profile->data = data_new(count);
}

static Map copy_of(const Map *map)
{
    Map copy = map_new(map->key_size, map->record_size);
    for (size_t i = 0; i < map->count; i++)
        memcpy(map_get(&copy, map_at(map, i)), map_at(map, i), map->record_size);
    return copy;
}

Profile *profile_new_like(const Profile *model)
{
    Profile *profile = allocate(1, sizeof *profile);
    *profile = *model;
    profile->descriptions = (List){0};
    list_add_all(&profile->descriptions, model->descriptions.items);
    profile->build_ids = copy_of(&model->build_ids);
    profile->sources = copy_of(&model->sources);
    profile->benchmark_names = copy_of(&model->benchmark_names);
    profile_set_events(profile, model->events.names, model->events.count);
    return profile;
}

void profile_clear(Profile *profile)
{
    memset(profile->totals, 0, sizeof profile->totals);
    map_clear(&profile->contexts);
    map_clear(&profile->arcs);
    map_clear(&profile->sites);
    map_clear(&profile->links);
    call_tree_clear(&profile->tree);
    data_clear(&profile->data);
}

void profile_free(Profile *profile)
{
    profile_clear(profile);
    map_clear(&profile->build_ids);
    map_clear(&profile->sources);
    map_clear(&profile->benchmark_names);
    list_free(&profile->descriptions);
    free(profile);
}

void profile_add_source(Profile *profile, RecordedSource source)
{
    RecordedSource *known = map_get(&profile->sources, &source.path);
    if (known->digest && known->digest != source.digest)
        *known = (RecordedSource){source.path, name_of(UNKNOWN_DIGEST), NULL};
    else if (!known->text)
        *known = source;
}

void profile_write_source(FILE *out, const RecordedSource *source)
{
    fprintf(out, SOURCE_COMMENT "%s %s\n", source->digest, source->path);
    for (const char *line = source->text; line && *line; line = strchr(line, '\n') + 1)
        fprintf(out, SOURCE_LINE_COMMENT "%.*s\n", (int)strcspn(line, "\n"), line);
}

static Site kept_part_of(const Profile *profile, const Site *site)
{
    Site kept = *site;
    for (unsigned kind = 0; kind < POSITION_KINDS; kind++) {
        if (!(profile->kept_positions & 1U << kind))
            kept.position[kind] = 0;
    }
    return kept;
}

void profile_add_self(Profile *profile, const Site *site, const uint64_t *costs)
{
    Context *context = map_at(&profile->contexts, site->context);
    costs_add(context->self, costs, profile->events.count);
    if (profile->kept_positions) {
        Site key = kept_part_of(profile, site);
        SiteCost *record = map_get(&profile->sites, &key);
        costs_add(record->self, costs, profile->events.count);
    }
}

void profile_add_link(Profile *profile, const LinkKey *key, uint64_t count, uint64_t executed,
                      const uint64_t *costs)
{
    if (key->kind == LINK_CALL) {
        ArcKey arc_key = {(uint32_t)key->from.context, (uint32_t)key->to.context};
        Arc *arc = map_get(&profile->arcs, &arc_key);
        calls_add(&arc->calls, (Calls){count, key->is_inlined});
        costs_add(arc->cost, costs, profile->events.count);
    }
    if (profile->kept_positions) {
        LinkKey kept = {kept_part_of(profile, &key->from), kept_part_of(profile, &key->to),
                        key->kind, key->is_inlined};
        Link *link = map_get(&profile->links, &kept);
        link->count = saturating_add(link->count, count);
        link->executed = saturating_add(link->executed, executed);
        costs_add(link->cost, costs, profile->events.count);
    }
}

Profile *profile_take_costs(Profile *profile)
{
    Profile *taken = profile_new_like(profile);
    taken->contexts = profile->contexts;
    taken->arcs = profile->arcs;
    taken->sites = profile->sites;
    taken->links = profile->links;
    taken->tree = profile->tree;
    taken->data = profile->data;
    profile_set_events(profile, taken->events.names, taken->events.count);
    profile_clear(profile);
    return taken;
}

static uint32_t context_from(Profile *profile, const Profile *other, size_t context)
{
    return map_number(&profile->contexts, &profile_context(other, context)->symbol);
}

static Site site_from(Profile *profile, const Profile *other, Site site)
{
    site.context = context_from(profile, other, site.context);
    return site;
}

void profile_add_profile(Profile *profile, const Profile *other)
{
    costs_add(profile->totals, other->totals, profile->events.count);
    for (size_t i = 0; i < other->sites.count; i++) {
        const SiteCost *record = map_at(&other->sites, i);
        Site site = site_from(profile, other, record->site);
        profile_add_self(profile, &site, record->self);
    }
    for (size_t i = 0; i < other->links.count; i++) {
        const Link *link = map_at(&other->links, i);
        LinkKey key = link->key;
        key.from = site_from(profile, other, key.from);
        key.to = site_from(profile, other, key.to);
        profile_add_link(profile, &key, link->count, link->executed, link->cost);
    }
}

void profile_add_call_graph(Profile *profile, const Profile *other)
{
    size_t events = profile->events.count;
    costs_add(profile->totals, other->totals, events);
    for (size_t i = 0; i < other->build_ids.count; i++)
        map_number(&profile->build_ids, map_at(&other->build_ids, i));
    for (size_t i = 0; i < other->contexts.count; i++) {
        const Context *context = profile_context(other, i);
        Context *sum = map_get(&profile->contexts, &context->symbol);
        costs_add(sum->self, context->self, events);
    }
    for (size_t i = 0; i < other->arcs.count; i++) {
        const Arc *arc = map_at(&other->arcs, i);
        ArcKey key = {context_from(profile, other, arc->key.caller),
                      context_from(profile, other, arc->key.callee)};
        Arc *sum = map_get(&profile->arcs, &key);
        calls_add(&sum->calls, arc->calls);
        costs_add(sum->cost, arc->cost, events);
    }
}

// A symbol's context at the outermost level of its recursion, or at the others.
static uint32_t context_for(Profile *profile, Symbol symbol, bool is_inner)
{
    if (is_inner && !profile->traits[TRAIT_PLAIN_NAMES]) {
        char *name = string_format("%s'2", symbol.name);
        symbol.name = name_of(name);
        free(name);
    }
    return map_number(&profile->contexts, &symbol);
}

void profile_derive_graph(Profile *profile)
{
    const CallTree *tree = &profile->tree;
    size_t events = tree->event_count;
    bool *is_inner = call_tree_find_recursion(tree);
    uint64_t *totals = call_tree_totals(tree);
    uint32_t *contexts = allocate(tree->nodes.count, sizeof *contexts);
    uint32_t(*known)[2] = allocate(tree->symbols.count, sizeof *known); // Plus one.
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, i);
        uint32_t *context = &known[node->key.symbol][is_inner[i]];
        if (!*context)
            *context = context_for(profile, *call_tree_symbol(tree, i), is_inner[i]) + 1;
        contexts[i] = *context - 1;
        costs_add(((Context *)map_at(&profile->contexts, contexts[i]))->self, node->self, events);
        if (node->key.parent) {
            Arc *arc = map_get(&profile->arcs, &(ArcKey){contexts[node->key.parent], contexts[i]});
            calls_add(&arc->calls, node->calls);
            costs_add(arc->cost, totals + i * events, events);
        }
    }
    free(known);
    free(contexts);
    free(totals);
    free(is_inner);
}

bool profile_has_whole_stacks(const Profile *profile)
{
    return !profile->path_without_stacks && profile->tree.nodes.count > 0 &&
           !call_tree_is_cut(&profile->tree);
}

bool profile_check_stacks(const Profile *profile)
{
    if (profile->path_without_stacks)
        message("%s has no stacks; record it with 'arcgrind run', or with --stacks=yes",
                profile->path_without_stacks);
    else if (call_tree_is_cut(&profile->tree))
        message("warning: some paths lack their callers; record with a higher --stacks-max-nodes");
    return !profile->path_without_stacks;
}

bool profile_is_empty(const Profile *profile)
{
    for (size_t i = 0; i < profile->events.count; i++) {
        if (profile->totals[i] > 0)
            return false;
    }
    return true;
}
