// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/excerpts.h"

#include "base/numbers.h"
#include "source/source.h"

#include <stdlib.h>
#include <string.h>

// As in page/source_view.js.
enum { LONGEST_FILLED = 12 };

typedef struct {
    Name file;
    size_t function;
    uint64_t line;
} RanLine;

static void note_site(Map *lines, const Graph *graph, const Site *site)
{
    RanLine line = {site->file, graph->members[site->context].function,
                    site->position[POSITION_LINE]};
    if (line.line > 0 && line.function != NO_FUNCTION && strcmp(line.file, UNKNOWN_NAME) != 0)
        map_number(lines, &line);
}

static Map find_lines(const Graph *graph)
{
    const Profile *profile = graph->profile;
    Map lines = map_new(sizeof(RanLine), sizeof(RanLine));
    for (size_t i = 0; i < profile->sites.count; i++)
        note_site(&lines, graph, map_at(&profile->sites, i));
    for (size_t i = 0; i < profile->links.count; i++) {
        const LinkKey *key = map_at(&profile->links, i);
        if (key->kind == LINK_CALL) {
            note_site(&lines, graph, &key->from);
            note_site(&lines, graph, &key->to);
        }
    }
    return lines;
}

static int compare_lines(const void *left, const void *right)
{
    const RanLine *a = left;
    const RanLine *b = right;
    int order =
        a->file == b->file ? compare_counts(a->function, b->function) : strcmp(a->file, b->file);
    return order ? order : compare_counts(a->line, b->line);
}

// The lines are those of one file, in order.
static void write_texts(FILE *out, const Source *source, const RanLine *lines, size_t count)
{
    bool *is_wanted = allocate(source->lines.count + 1, sizeof *is_wanted);
    for (size_t i = 0; i < count; i++) {
        bool is_near = i > 0 && lines[i - 1].function == lines[i].function &&
                       lines[i].line - lines[i - 1].line - 1 <= LONGEST_FILLED;
        for (uint64_t line = lines[i - is_near].line;
             line <= smaller(lines[i].line, source->lines.count); line++)
            is_wanted[line] = true;
    }
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    for (size_t line = 1; line <= source->lines.count; line++) {
        if (is_wanted[line])
            json_string(&json, number_plain(line).text, source->lines.items[line - 1]);
    }
    json_close(&json, '}');
    free(is_wanted);
}

void excerpts_write(Embedding *embedding, const Graph *graph, const List *directories,
                    Operands files)
{
    Map found = find_lines(graph);
    RanLine *lines = reallocate(NULL, found.count, sizeof *lines);
    for (size_t i = 0; i < found.count; i++)
        lines[i] = *(RanLine *)map_at(&found, i);
    qsort(lines, found.count, sizeof *lines, compare_lines);
    Json *json = &embedding->json;
    for (size_t first = 0, end = 0; first < found.count; first = end) {
        while (end < found.count && lines[end].file == lines[first].file)
            end++;
        Source source = source_load(lines[first].file, directories);
        if (source.path) {
            json_open(json, number_plain(embedding_path(embedding, lines[first].file)).text, '{');
            json_bool(json, "isNewer", source_find_older(&source, files.items, files.count));
            embedding_open_table(embedding, "lines");
            write_texts(embedding->table, &source, lines + first, end - first);
            embedding_close_table(embedding);
            json_close(json, '}');
        }
        source_free(&source);
    }
    free(lines);
    map_clear(&found);
}
