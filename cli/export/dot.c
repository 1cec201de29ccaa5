// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/dot.h"

#include "base/escape.h"
#include "base/memory.h"
#include "text/estimates.h"
#include "names/naming.h"

#include <stdlib.h>

enum { LABEL_WIDTH = 50, MAX_TOOLTIP_WIDTH = 1000 };

static double fraction(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0.0;
}

static void write_name(FILE *out, const char *name, size_t width)
{
    char *shortened = naming_fit(name, width);
    escape_dot(out, shortened);
    free(shortened);
}

// The more self cost, the deeper the colour.
static void write_node(FILE *out, const Ranking *ranking, size_t number)
{
    const Entry *entry = &ranking->entries[number];
    const Symbol *symbol = &entry->function->symbol;
    fprintf(out, "  f%zu [label=\"", number + 1);
    write_name(out, naming_show(symbol->name), LABEL_WIDTH);
    if (symbol_place(symbol)) {
        fputs("\\n", out);
        write_name(out, symbol_place(symbol), LABEL_WIDTH);
    }
    fprintf(out, "\\n%s (self %s)\",\n      tooltip=\"",
            number_share(entry->inclusive, ranking->total).text,
            number_share(entry->self, ranking->total).text);
    write_name(out, symbol->name, MAX_TOOLTIP_WIDTH);
    fprintf(out, "\", fillcolor=\"0.07 %.2f 1\"];\n",
            0.05 + 0.75 * fraction(entry->self, ranking->total));
}

// Only outermost calls have a cost.
static bool is_recursive(const Graph *graph, const Arc *arc)
{
    bool has_cost = false;
    for (size_t i = 0; i < graph->profile->events.count; i++)
        has_cost |= arc->cost[i] > 0;
    return !has_cost;
}

static void write_arc(FILE *out, const Ranking *ranking, const Arc *arc, size_t from, size_t to)
{
    uint64_t cost = metric_value(ranking->metric, arc->cost);
    fprintf(out, "  f%zu -> f%zu [label=\"", from, to);
    if (!is_recursive(ranking->graph, arc))
        fprintf(out, "%s\\n", number_share(cost, ranking->total).text);
    fprintf(out, "%sx\", ", estimates_calls(arc->calls).text);
    if (is_recursive(ranking->graph, arc))
        fputs("style=dashed];\n", out);
    else
        fprintf(out, "penwidth=%.1f];\n", 1 + 4 * fraction(cost, ranking->total));
}

void dot_write(FILE *out, const Ranking *ranking, Percent arc_threshold)
{
    const Graph *graph = ranking->graph;
    size_t *nodes = allocate(graph->functions.count, sizeof *nodes); // 0 for those left out.
    fprintf(out, "digraph profile {\n  label=\"%s ", number_grouped(ranking->total).text);
    write_name(out, ranking->metric->name, LABEL_WIDTH);
    fputs("\";\n"
          "  fontname=\"sans-serif\";\n"
          "  node [shape=box, style=filled, fontname=\"sans-serif\"];\n"
          "  edge [fontname=\"sans-serif\"];\n",
          out);
    for (size_t i = 0; i < ranking->count; i++) {
        nodes[ranking->entries[i].function - graph_function(graph, 0)] = i + 1;
        write_node(out, ranking, i);
    }
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = map_at(&graph->arcs, i);
        uint64_t cost = metric_value(ranking->metric, arc->cost);
        if (nodes[arc->key.caller] && nodes[arc->key.callee] &&
            (is_recursive(graph, arc) || compare_share(cost, ranking->total, arc_threshold) >= 0))
            write_arc(out, ranking, arc, nodes[arc->key.caller], nodes[arc->key.callee]);
    }
    fputs("}\n", out);
    free(nodes);
}
