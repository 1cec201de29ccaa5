// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/part_tables.h"

#include "base/numbers.h"
#include "model/code.h"
#include "select/visible.h"
#include "model/line_costs.h"

#include <stdlib.h>

typedef struct {
    Embedding *embedding;
    const Profile *profile;
    size_t events;
    RunFunctions own; // Of this part alone.
    CallCosts spent;
} Writer;

// Nothing but numbers, in the order of its table.
typedef struct {
    uint64_t function, file, line, callee; // The key.
    uint64_t count, is_estimate;
} LineCall;

static void start(Writer *writer, Embedding *embedding, const RunFunctions *run,
                  const Profile *profile)
{
    Graph graph = graph_build(profile, run->graph.clones);
    uint32_t *ids = allocate(graph.functions.count, sizeof *ids);
    for (size_t i = 0; i < profile->contexts.count; i++) {
        if (graph.members[i].function != NO_FUNCTION)
            ids[graph.members[i].function] =
                embedding_function(embedding, run, &profile_context(profile, i)->symbol);
    }
    *writer = (Writer){embedding, profile, profile->events.count, {graph, ids}, {0}};
    writer->spent = call_costs_measure(&writer->own.graph);
}

static void finish(Writer *writer)
{
    call_costs_free(&writer->spent);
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
        embedding_put(embedding, call_costs_of_arc(&writer->spent, arc), writer->events);
    }
    embedding_close_table(embedding);
}

static void write_lines(const Writer *writer)
{
    Embedding *embedding = writer->embedding;
    Map lines = line_costs_sum(&writer->spent);
    embedding_open_table(embedding, "lines");
    for (size_t i = 0; i < lines.count; i++) {
        const LineCost *line = map_at(&lines, i);
        EMBEDDING_PUT(embedding, writer->own.ids[line->key.function],
                      embedding_path(embedding, line->key.file), line->key.number);
        embedding_put(embedding, line->costs, 2 * writer->events);
    }
    embedding_close_table(embedding);
    map_clear(&lines);
}

static void write_line_calls(const Writer *writer)
{
    Embedding *embedding = writer->embedding;
    const Graph *graph = &writer->own.graph;
    Map calls = map_new(offsetof(LineCall, count), sizeof(LineCall));
    for (size_t i = 0; i < writer->profile->links.count; i++) {
        const Link *link = map_at(&writer->profile->links, i);
        uint32_t callee = graph->members[link->key.to.context].function;
        LineKey line;
        if (link->key.kind != LINK_CALL || callee == NO_FUNCTION ||
            !line_costs_key(graph, &link->key.from, &line))
            continue;
        LineCall *call = map_get(&calls, &(LineCall){writer->own.ids[line.function],
                                                     embedding_path(embedding, line.file),
                                                     line.number, writer->own.ids[callee], 0, 0});
        call->count = saturating_add(call->count, link->count);
        call->is_estimate |= link->key.is_inlined;
    }
    embedding_open_table(embedding, "lineCalls");
    for (size_t i = 0; i < calls.count; i++)
        embedding_put(embedding, map_at(&calls, i), sizeof(LineCall) / sizeof(uint64_t));
    embedding_close_table(embedding);
    map_clear(&calls);
}

static void write_variant(const Writer *writer, const char *key)
{
    json_open(&writer->embedding->json, key, '{');
    write_graph(writer);
    write_lines(writer);
    write_line_calls(writer);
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
    Code code = code_build(&writer->spent);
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
                       Hiding *hiding, const Symbol *root)
{
    Writer writer;
    start(&writer, embedding, run, part);
    write_variant(&writer, "plain");
    if (run->graph.profile->positions_in_all & INSTR_POSITIONS)
        write_code(&writer);
    finish(&writer);

    Profile *visible = visible_copy(part, hiding);
    start(&writer, embedding, run, visible);
    write_variant(&writer, "hidden");
    finish(&writer);
    profile_free(visible);

    CallTree rooted = call_tree_new(part->tree.event_count);
    if (root && part->tree.nodes.count > 1)
        call_tree_graft(&rooted, root, &part->tree);
    const CallTree *tree = root ? &rooted : &part->tree;
    json_count(&embedding->json, "nodeCount", tree->nodes.count);
    if (!part->path_without_stacks)
        write_stacks(embedding, run, tree);
    call_tree_clear(&rooted);
}
