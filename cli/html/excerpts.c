// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/excerpts.h"

#include "base/numbers.h"

#include <stdlib.h>

// As in page/source_view.js.
enum { LONGEST_FILLED = 12 };

// The lines are those of one file, in order.
static void write_texts(FILE *out, const Source *source, const LineKey *lines, size_t count,
                        uint64_t longest_filled)
{
    bool *is_wanted = allocate(source->lines.count + 1, sizeof *is_wanted);
    for (size_t i = 0; i < count; i++) {
        bool is_near = i > 0 && lines[i - 1].function == lines[i].function &&
                       lines[i].number - lines[i - 1].number - 1 <= longest_filled;
        for (uint64_t line = lines[i - is_near].number;
             line <= smaller(lines[i].number, source->lines.count); line++)
            is_wanted[line] = true;
    }
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    for (size_t line = 1; line <= source->lines.count; line++) {
        if (is_wanted[line])
            json_string(&json, number_plain(line).text, source_line(source, line));
    }
    json_close(&json, '}');
    free(is_wanted);
}

// Adds the files that may not be embedded to `withheld`.
static void write_files(Embedding *embedding, Sources *sources, const Map *wanted,
                        uint64_t longest_filled, Map *withheld)
{
    static const char *const states[] = {
        [SOURCE_SURE] = "found",      [SOURCE_UNCHECKED] = "found", [SOURCE_NEWER] = "newer",
        [SOURCE_MISSING] = "missing", [SOURCE_CHANGED] = "changed", [SOURCE_PRIVATE] = "private"};
    LineKey *lines = line_costs_sorted_keys(wanted);
    Json *json = &embedding->json;
    json_open(json, NULL, '{');
    for (size_t first = 0, end = 0; first < wanted->count; first = end) {
        while (end < wanted->count && lines[end].file == lines[first].file)
            end++;
        const Source *source = sources_find(sources, lines[first].file);
        if (source->state == SOURCE_PRIVATE)
            map_number(withheld, &source->name);
        json_open(json, number_plain(embedding_path(embedding, source->name)).text, '{');
        json_string(json, "state", states[source->state]);
        if (source_has_text(source)) {
            embedding_open_table(embedding, "lines");
            write_texts(embedding->table, source, lines + first, end - first, longest_filled);
            embedding_close_table(embedding);
        }
        json_close(json, '}');
    }
    json_close(json, '}');
    free(lines);
}

static Map find_lines(const Graph *graph)
{
    CallCosts spent = call_costs_bound(graph);
    Map lines = line_costs_sum(&spent);
    call_costs_free(&spent);
    return lines;
}

// Adds to the new lines those that ran only before, and to `gone` the old ones without a partner.
static void write_line_pairs(Embedding *embedding, const RunFunctions *old, const Map *line_pairs,
                             Map *new_lines, Map *gone)
{
    embedding_open_table(embedding, "linePairs");
    for (size_t i = 0; i < line_pairs->count; i++) {
        const LinePair *pair = map_at(line_pairs, i);
        EMBEDDING_PUT(embedding, old->ids[pair->old.function],
                      embedding_path(embedding, pair->old.file), pair->old.number, pair->fate,
                      embedding_path(embedding, pair->file), pair->number);
        // The numbers of the old functions are kept apart from those of the new.
        if (pair->fate == LINE_KEPT)
            map_number(new_lines, &(LineKey){~pair->old.function, pair->file, pair->number});
        if (pair->fate == LINE_GONE)
            map_number(gone, &pair->old);
    }
    embedding_close_table(embedding);
}

void excerpts_write(Embedding *embedding, RunSources *new, RunSources *old, const Pair *pairs,
                    size_t pair_count, bool embeds_text)
{
    Map lines = find_lines(&new->run->graph);
    Map gone = map_new(sizeof(LineKey), sizeof(LineKey));
    if (old) {
        Map old_lines = find_lines(&old->run->graph);
        Map line_pairs =
            line_pairs_find((Revision){&old->run->graph, &old_lines, &old->sources},
                            (Revision){&new->run->graph, &lines, &new->sources}, pairs, pair_count);
        write_line_pairs(embedding, old->run, &line_pairs, &lines, &gone);
        map_clear(&line_pairs);
        map_clear(&old_lines);
    }
    Map withheld = map_new(sizeof(Name), sizeof(Name));
    json_open(&embedding->json, "sources", '[');
    if (embeds_text)
        write_files(embedding, &new->sources, &lines, LONGEST_FILLED, &withheld);
    if (embeds_text && old)
        write_files(embedding, &old->sources, &gone, 0, &withheld);
    json_close(&embedding->json, ']');
    if (withheld.count > 0) {
        message("warning: the page leaves out these sources from outside the working directory; "
                "-I DIR adds those below DIR:");
        names_list_in_message(&withheld);
    }
    map_clear(&withheld);
    map_clear(&gone);
    map_clear(&lines);
}
