// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/part_tables.h"

#include "base/numbers.h"
#include "model/code.h"
#include "select/visible.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Embedding *embedding;
    const Profile *profile;
    size_t events;
    RunFunctions own; // Of this part alone.
} Writer;

typedef struct {
    uint64_t function, file, line;
} LineKey;

typedef struct {
    LineKey key;
    uint64_t costs[];
} Line;

typedef struct {
    LineKey line;
    uint64_t callee, count, is_estimate; // The callee is part of the key.
} LineCall;

static Writer start(Embedding *embedding, const RunFunctions *run, const Profile *profile)
{
    Graph graph = run->graph.renamings ? graph_build_renamed(profile, run->graph.renamings)
                                       : graph_build(profile, run->graph.clones);
    uint32_t *ids = allocate(graph.functions.count, sizeof *ids);
    for (size_t i = 0; i < profile->contexts.count; i++) {
        if (graph.members[i].function != NO_FUNCTION)
            ids[graph.members[i].function] =
                embedding_function(embedding, run, &profile_context(profile, i)->symbol);
    }
    return (Writer){embedding, profile, profile->events.count, {graph, ids}};
}

static void finish(Writer *writer)
{
    graph_free(&writer->own.graph);
    free(writer->own.ids);
}

static void write_graph(const Writer *writer)
{
    Embedding *embedding = writer->embedding;
    const Graph *graph = &writer->own.graph;
    const uint32_t *ids = writer->own.ids;
    embedding_open_table(embedding, "functions");
    for (size_t i = 0; i < graph->functions.count; i++) {
        const Function *function = graph_function(graph, i);
        EMBEDDING_PUT(embedding, ids[i], function->calls.count, function->calls.is_estimate);
        embedding_put(embedding, function->self, writer->events);
        embedding_put(embedding, function->inclusive, writer->events);
    }
    embedding_close_table(embedding);
    embedding_open_table(embedding, "arcs");
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = map_at(&graph->arcs, i);
        EMBEDDING_PUT(embedding, ids[arc->key.caller], ids[arc->key.callee], arc->calls.count,
                      arc->calls.is_estimate);
        embedding_put(embedding, arc->cost, writer->events);
    }
    embedding_close_table(embedding);
}

// NULL for code without line information.
static Line *line_of(const Writer *writer, Map *lines, const Site *site)
{
    uint32_t function = writer->own.graph.members[site->context].function;
    uint64_t line = site->position[POSITION_LINE];
    if (function == NO_FUNCTION || line == 0 || strcmp(site->file, UNKNOWN_NAME) == 0)
        return NULL;
    return map_get(lines, &(LineKey){writer->own.ids[function],
                                     embedding_path(writer->embedding, site->file), line});
}

// A call also shows the line on which its callee starts.
static void add_call(const Writer *writer, Map *lines, Map *calls, const Link *link)
{
    const Graph *graph = &writer->own.graph;
    line_of(writer, lines, &link->key.to);
    Line *line = line_of(writer, lines, &link->key.from);
    if (!line)
        return;
    if (graph_is_outermost_call(graph, link->key.from.context, link->key.to.context))
        costs_add(line->costs + writer->events, link->cost, writer->events);
    uint32_t callee = graph->members[link->key.to.context].function;
    if (callee == NO_FUNCTION)
        return;
    LineCall *call = map_get(calls, &(LineCall){line->key, writer->own.ids[callee], 0, 0});
    call->count = saturating_add(call->count, link->count);
    call->is_estimate |= link->key.is_inlined;
}

// The map's records are nothing but numbers.
static void write_map(Embedding *embedding, const char *key, Map *rows)
{
    embedding_open_table(embedding, key);
    for (size_t i = 0; i < rows->count; i++)
        embedding_put(embedding, map_at(rows, i), rows->record_size / sizeof(uint64_t));
    embedding_close_table(embedding);
    map_clear(rows);
}

static void write_lines(const Writer *writer)
{
    const Profile *profile = writer->profile;
    Map lines = map_new(sizeof(LineKey), sizeof(Line) + 2 * writer->events * sizeof(uint64_t));
    Map calls = map_new(offsetof(LineCall, count), sizeof(LineCall));
    for (size_t i = 0; i < profile->sites.count; i++) {
        const SiteCost *record = map_at(&profile->sites, i);
        Line *line = line_of(writer, &lines, &record->site);
        if (line)
            costs_add(line->costs, record->self, writer->events);
    }
    for (size_t i = 0; i < profile->links.count; i++) {
        const Link *link = map_at(&profile->links, i);
        if (link->key.kind == LINK_CALL)
            add_call(writer, &lines, &calls, link);
    }
    write_map(writer->embedding, "lines", &lines);
    write_map(writer->embedding, "lineCalls", &calls);
}

static void write_variant(const Writer *writer, const char *key)
{
    json_open(&writer->embedding->json, key, '{');
    write_graph(writer);
    write_lines(writer);
    json_close(&writer->embedding->json, '}');
}

static void write_stacks(Embedding *embedding, const RunFunctions *run, const CallTree *tree)
{
    uint32_t *ids = allocate(tree->symbols.count, sizeof *ids);
    for (size_t i = 0; i < tree->symbols.count; i++)
        ids[i] = embedding_function(embedding, run, map_at(&tree->symbols, i));
    uint32_t *order = call_tree_order(tree);
    uint32_t *depths = call_tree_depths(tree);
    embedding_open_table(embedding, "stacks");
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, order[i]);
        EMBEDDING_PUT(embedding, depths[order[i]], ids[node->key.symbol], node->calls.count,
                      node->calls.is_estimate);
        embedding_put(embedding, node->self, tree->event_count);
    }
    embedding_close_table(embedding);
    free(depths);
    free(order);
    free(ids);
}

static void write_code(const Writer *writer)
{
    Embedding *embedding = writer->embedding;
    Code code = code_build(&writer->own.graph);
    embedding_open_table(embedding, "instructions");
    for (size_t i = 0; i < code.instructions.count; i++) {
        const Instruction *instruction = map_at(&code.instructions, i);
        uint32_t object = embedding_path(embedding, instruction->place.object);
        EMBEDDING_PUT(embedding, object, instruction->place.address);
        embedding_put(embedding, instruction->costs, 2 * writer->events);
    }
    embedding_close_table(embedding);
    embedding_open_table(embedding, "transfers");
    for (size_t i = 0; i < code.transfers.count; i++) {
        const Transfer *transfer = map_at(&code.transfers, i);
        const CodePlace *from = map_at(&code.instructions, transfer->key.instruction);
        uint32_t object = embedding_path(embedding, from->object);
        bool is_call = transfer->key.callee != NO_FUNCTION;
        EMBEDDING_PUT(embedding, object, from->address, is_call,
                      is_call ? writer->own.ids[transfer->key.callee] : transfer->key.target,
                      transfer->count);
    }
    embedding_close_table(embedding);
    code_free(&code);
}

void part_tables_write(Embedding *embedding, const RunFunctions *run, const Profile *part,
                       Hiding *hiding)
{
    Writer writer = start(embedding, run, part);
    write_variant(&writer, "plain");
    if (run->graph.profile->positions_in_all & INSTR_POSITIONS)
        write_code(&writer);
    finish(&writer);

    Profile *visible = visible_copy(part, hiding);
    writer = start(embedding, run, visible);
    write_variant(&writer, "hidden");
    finish(&writer);
    profile_free(visible);

    json_count(&embedding->json, "nodeCount", part->tree.nodes.count);
    if (!part->path_without_stacks)
        write_stacks(embedding, run, &part->tree);
}
