// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/writer.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *out;
    const Profile *profile;
    Map objects, files, functions; // A name's number in its map, plus one, is its alias.
    size_t context;                // SIZE_MAX before the first.
    Name object;
    Name file;
    bool has_position; // Positions may be written relative to `position`.
    uint64_t position[POSITION_KINDS];
} Writer;

static void write_costs(const Writer *writer, const uint64_t *costs)
{
    size_t count = writer->profile->events.count;
    while (count > 1 && costs[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        fprintf(writer->out, " %" PRIu64, costs[i]);
    fputc('\n', writer->out);
}

static void write_event_note(FILE *out, const EventNote *note)
{
    fprintf(out, "event: %s", note->name);
    if (note->formula)
        fprintf(out, " = %s", note->formula);
    if (note->description)
        fprintf(out, " : %s", note->description);
    fputc('\n', out);
}

static void write_header(const Writer *writer)
{
    FILE *out = writer->out;
    const Profile *profile = writer->profile;
    fputs("# callgrind format\nversion: 1\ncreator: arcgrind-" PACKAGE_VERSION "\n", out);
    fprintf(out, FORMAT_COMMENT "%d\n", FORMAT_VERSION);
    if (profile->pid)
        fprintf(out, "pid: %" PRIu64 "\n", profile->pid);
    if (profile->command)
        fprintf(out, "cmd: %s\n", profile->command);
    fputs("part: 1\n\n", out);
    for (size_t i = 0; i < profile->descriptions.count; i++)
        fprintf(out, "desc: %s\n", profile->descriptions.items[i]);
    for (Trait trait = 0; trait < TRAIT_KINDS; trait++) {
        if (profile->traits[trait])
            fprintf(out, "desc: %s\n", trait_descriptions[trait]);
    }
    if (profile->revision)
        fprintf(out, REVISION_COMMENT "%s\n", profile->revision);
    run_facts_write(out, &profile->facts);
    for (size_t i = 0; i < profile->events.note_count; i++)
        write_event_note(out, &profile->events.notes[i]);

    fputs("positions:", out);
    for (unsigned kind = 0; kind < POSITION_KINDS; kind++) {
        if (profile->positions_in_any & 1U << kind)
            fprintf(out, " %s", position_names[kind]);
    }
    char *events = events_join(&profile->events);
    fprintf(out, "\nevents: %s\nsummary:", events);
    free(events);
    write_costs(writer, profile->totals);
}

static void write_name(const Writer *writer, const char *key, Map *aliases, Name name)
{
    size_t known = aliases->count;
    uint32_t number = map_number(aliases, &name);
    fprintf(writer->out, "%s=(%" PRIu32 ")%s%s\n", key, number + 1, number < known ? "" : " ",
            number < known ? "" : name);
}

// KCachegrind ties a function's alias to the file and object in force where it was defined, so
// functions that share a name each need an alias of their own.
static void write_function(Writer *writer, const char *key, size_t context)
{
    size_t known = writer->functions.count;
    uint32_t number = map_number(&writer->functions, &context);
    fprintf(writer->out, "%s=(%" PRIu32 ")", key, number + 1);
    if (number == known)
        fprintf(writer->out, " %s", profile_context(writer->profile, context)->symbol.name);
    fputc('\n', writer->out);
}

static void write_position(const Writer *writer, const Site *site)
{
    const char *separator = "";
    for (unsigned kind = 0; kind < POSITION_KINDS; kind++) {
        if (!(writer->profile->positions_in_any & 1U << kind))
            continue;
        uint64_t from = writer->position[kind];
        uint64_t to = site->position[kind];
        fputs(separator, writer->out);
        if (writer->has_position && to == from)
            fputc('*', writer->out);
        else if (writer->has_position && distance(from, to) < 100)
            fprintf(writer->out, "%c%" PRIu64, to > from ? '+' : '-', distance(from, to));
        else
            fprintf(writer->out, kind == POSITION_LINE ? "%" PRIu64 : "0x%" PRIx64, to);
        separator = " ";
    }
}

static void enter_site(Writer *writer, const Site *site)
{
    const Context *context = profile_context(writer->profile, site->context);
    if (site->context != writer->context) {
        fputc('\n', writer->out);
        if (writer->object != context->symbol.object)
            write_name(writer, "ob", &writer->objects, context->symbol.object);
        write_name(writer, "fl", &writer->files, context->symbol.file);
        write_function(writer, "fn", site->context);
        writer->context = site->context;
        writer->object = context->symbol.object;
        writer->file = context->symbol.file;
        writer->has_position = false;
    }
    if (site->file != writer->file)
        write_name(writer, site->file == context->symbol.file ? "fe" : "fi", &writer->files,
                   site->file);
    writer->file = site->file;
}

static void write_source_position(Writer *writer, const Site *site)
{
    write_position(writer, site);
    memcpy(writer->position, site->position, sizeof writer->position);
    writer->has_position = true;
}

static void write_call(Writer *writer, const Link *link)
{
    const Symbol *callee = &profile_context(writer->profile, link->key.to.context)->symbol;
    if (link->key.is_inlined)
        fputs(INLINED_COMMENT "\n", writer->out);
    if (callee->object != writer->object)
        write_name(writer, "cob", &writer->objects, callee->object);
    if (callee->file != writer->file)
        write_name(writer, "cfi", &writer->files, callee->file);
    write_function(writer, "cfn", link->key.to.context);
    fprintf(writer->out, "calls=%" PRIu64 " ", link->count);
}

static void write_jump(Writer *writer, const Link *link)
{
    if (link->key.to.file != writer->file)
        write_name(writer, "jfi", &writer->files, link->key.to.file);
    if (link->key.to.context != link->key.from.context)
        write_function(writer, "jfn", link->key.to.context);
    if (link->key.kind == LINK_BRANCH)
        fprintf(writer->out, "jcnd=%" PRIu64 "/%" PRIu64 " ", link->count, link->executed);
    else
        fprintf(writer->out, "jump=%" PRIu64 " ", link->count);
}

static void write_link(Writer *writer, const Link *link)
{
    enter_site(writer, &link->key.from);
    if (link->key.kind == LINK_CALL)
        write_call(writer, link);
    else
        write_jump(writer, link);
    write_position(writer, &link->key.to);
    fputc('\n', writer->out);
    write_source_position(writer, &link->key.from);
    if (link->key.kind == LINK_CALL)
        write_costs(writer, link->cost);
    else
        fputc('\n', writer->out);
}

static void write_self(Writer *writer, const SiteCost *cost)
{
    enter_site(writer, &cost->site);
    write_source_position(writer, &cost->site);
    write_costs(writer, cost->self);
}

// Both kinds of record start with the site that they belong to.
static int compare_sites(const void *left, const void *right)
{
    const Site *a = left;
    const Site *b = right;
    int order = compare_counts(a->context, b->context);
    if (order == 0 && a->file != b->file)
        order = strcmp(a->file, b->file);
    for (unsigned kind = 0; order == 0 && kind < POSITION_KINDS; kind++)
        order = compare_counts(a->position[kind], b->position[kind]);
    return order;
}

static void write_body(Writer *writer)
{
    const Map *sites = &writer->profile->sites;
    const Map *links = &writer->profile->links;
    uint32_t *site_order = map_sorted(sites, compare_sites);
    uint32_t *link_order = map_sorted(links, compare_sites);
    size_t next_link = 0;
    for (size_t i = 0; i < sites->count; i++) {
        const SiteCost *cost = map_at(sites, site_order[i]);
        while (next_link < links->count &&
               compare_sites(map_at(links, link_order[next_link]), cost) < 0)
            write_link(writer, map_at(links, link_order[next_link++]));
        write_self(writer, cost);
    }
    while (next_link < links->count)
        write_link(writer, map_at(links, link_order[next_link++]));
    free(site_order);
    free(link_order);
}

static void write_stacks(const Writer *writer, const CallTree *tree)
{
    FILE *out = writer->out;
    fputs("# stacks\n", out);
    Symbol last = {0};
    for (size_t i = 0; i < tree->symbols.count; i++) {
        const Symbol *symbol = map_at(&tree->symbols, i);
        if (symbol->object != last.object)
            fprintf(out, "# frame-ob=%s\n", symbol->object);
        if (symbol->file != last.file)
            fprintf(out, "# frame-fl=%s\n", symbol->file);
        fprintf(out, "# frame=%s\n", symbol->name);
        last = *symbol;
    }
    uint32_t *order = call_tree_order(tree);
    uint32_t *depths = call_tree_depths(tree);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, order[i]);
        fprintf(out, "# node=%" PRIu32 " %" PRIu32 " %s%" PRIu64, depths[order[i]],
                node->key.symbol + 1, node->calls.is_estimate ? "~" : "", node->calls.count);
        write_costs(writer, node->self);
    }
    free(order);
    free(depths);
}

static void write_extensions(const Writer *writer)
{
    const Profile *profile = writer->profile;
    for (size_t i = 0; i < profile->build_ids.count; i++) {
        const BuildId *build = map_at(&profile->build_ids, i);
        fprintf(writer->out, "# build-id=%s %s\n", build->id, build->object);
    }
    for (size_t i = 0; i < profile->sources.count; i++)
        profile_write_source(writer->out, map_at(&profile->sources, i));
    if (profile_has_whole_data(profile))
        data_write(writer->out, &profile->data, profile->events.count);
    if (!profile->path_without_stacks)
        write_stacks(writer, &profile->tree);
}

void writer_write(FILE *out, const Profile *profile)
{
    Writer writer = {
        .out = out,
        .profile = profile,
        .context = SIZE_MAX,
        .objects = map_new(sizeof(Name), sizeof(Name)),
        .files = map_new(sizeof(Name), sizeof(Name)),
        .functions = map_new(sizeof(size_t), sizeof(size_t)),
    };
    write_header(&writer);
    write_body(&writer);
    write_extensions(&writer);
    fputs("\ntotals:", out);
    write_costs(&writer, profile->totals);
    map_clear(&writer.objects);
    map_clear(&writer.files);
    map_clear(&writer.functions);
}
