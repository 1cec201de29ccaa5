// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/source_changes.h"

#include "base/memory.h"
#include "compare/line_pairs.h"
#include "compare/pairing.h"
#include "select/hiding.h"
#include "text/table.h"

#include <stdlib.h>
#include <string.h>

typedef enum { SELF, IN_CALLS, KINDS } Kind;

// A line that has gone stands after the new line `number`. The row of a whole file has only `file`.
typedef struct {
    Name file;
    Name old_file; // NULL unless it has gone.
    uint64_t number, old_number;
} RowKey;

typedef struct {
    RowKey key;
    bool is_unsure; // For a file: some of its lines cannot be paired.
    bool may_be_hot_by_calls;
    bool is_hot;
    uint64_t weight;  // For a file: the largest change in it.
    uint64_t costs[]; // For each side, self and then in calls, event by event.
} LineRow;

typedef struct {
    const Annotation *sides[SIDES];
    size_t stride; // The most events that either side has.
    Map rows;
} Listing;

typedef struct {
    LineRow *row;
    uint64_t size;
} Ranked;

static uint64_t value_of(const Listing *listing, const LineRow *row, int side, Kind kind,
                         size_t metric)
{
    const uint64_t *costs = row->costs + (size_t)(side * KINDS + kind) * listing->stride;
    return metric_value(&listing->sides[side]->metrics.items[metric], costs);
}

static uint64_t change_of(const Listing *listing, const LineRow *row, Kind kind)
{
    return distance(value_of(listing, row, OLD, kind, 0), value_of(listing, row, NEW, kind, 0));
}

static LineRow *file_row(const Listing *listing, Name file)
{
    return map_find(&listing->rows, &(RowKey){.file = file});
}

static void add_to_row(Listing *listing, RowKey key, int side, const LineCost *line)
{
    const Annotation *annotation = listing->sides[side];
    size_t events = annotation->graph->profile->events.count;
    LineRow *row = map_get(&listing->rows, &key);
    for (Kind kind = 0; kind < KINDS; kind++)
        costs_add(row->costs + (size_t)(side * KINDS + kind) * listing->stride,
                  line->costs + kind * events, events);
    row->may_be_hot_by_calls |=
        annotation->is_named ||
        !hiding_is_system(&graph_function(annotation->graph, line->key.function)->symbol);
}

static void add_line(Listing *listing, int side, const LineCost *line, const Map *line_pairs)
{
    LinePair pair = {line->key, LINE_KEPT, line->key.file, line->key.number};
    if (side == OLD)
        pair = *(const LinePair *)map_find(line_pairs, &line->key);
    add_to_row(listing, (RowKey){.file = pair.file}, side, line);
    if (pair.fate == LINE_UNSURE)
        file_row(listing, pair.file)->is_unsure = true;
    else if (pair.fate == LINE_KEPT)
        add_to_row(listing, (RowKey){pair.file, NULL, pair.number, 0}, side, line);
    else
        add_to_row(listing, (RowKey){pair.file, line->key.file, pair.number, line->key.number},
                   side, line);
}

static void sum_rows(Listing *listing, const Pair *pairs, size_t pair_count)
{
    Map lines[SIDES];
    Revision revisions[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Annotation *annotation = listing->sides[side];
        lines[side] = line_costs_sum(annotation->spent);
        revisions[side] = (Revision){annotation->graph, &lines[side], annotation->sources};
    }
    Map line_pairs = line_pairs_find(revisions[OLD], revisions[NEW], pairs, pair_count);
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < lines[side].count; i++) {
            const LineCost *line = map_at(&lines[side], i);
            if (annotation_selects(listing->sides[side], (uint32_t)line->key.function))
                add_line(listing, side, line, &line_pairs);
        }
        map_clear(&lines[side]);
    }
    map_clear(&line_pairs);
}

static bool is_file(const LineRow *row)
{
    return row->key.number == 0 && !row->key.old_file;
}

static int compare_places(const RowKey *a, const RowKey *b)
{
    int order = strcmp(a->file, b->file);
    if (order == 0)
        order = compare_counts(a->number, b->number);
    return order ? order : compare_counts(a->old_number, b->old_number);
}

static int compare_by_size(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    int order = compare_counts(b->size, a->size);
    return order ? order : compare_places(&a->row->key, &b->row->key);
}

// The changes that reach the threshold, which is a share of the largest. A file whose lines cannot
// be paired counts as one line.
static Ranked *rank_rows(const Listing *listing, Kind kind, size_t *count)
{
    Ranked *ranked = allocate(listing->rows.count, sizeof *ranked);
    for (size_t i = 0; i < listing->rows.count; i++) {
        LineRow *row = map_at(&listing->rows, i);
        bool is_shown = is_file(row) ? row->is_unsure && kind == SELF
                                     : !file_row(listing, row->key.file)->is_unsure;
        if (is_shown && change_of(listing, row, kind) > 0 &&
            (kind == SELF || row->may_be_hot_by_calls))
            ranked[(*count)++] = (Ranked){row, change_of(listing, row, kind)};
    }
    qsort(ranked, *count, sizeof *ranked, compare_by_size);
    while (*count > 1 &&
           compare_share(ranked[*count - 1].size, ranked->size, listing->sides[NEW]->threshold) < 0)
        --*count;
    return ranked;
}

// Takes from both rankings in turn, since calls would crowd out the lines that do the work.
// Returns whether any line has changed.
static bool mark_hot_rows(const Listing *listing)
{
    size_t counts[KINDS] = {0};
    Ranked *ranked[KINDS] = {rank_rows(listing, SELF, &counts[SELF]),
                             rank_rows(listing, IN_CALLS, &counts[IN_CALLS])};
    uint64_t left = listing->sides[NEW]->limit ? listing->sides[NEW]->limit : UINT64_MAX;
    for (size_t rank = 0; rank < larger(counts[SELF], counts[IN_CALLS]); rank++) {
        for (Kind kind = 0; kind < KINDS && left > 0; kind++) {
            if (rank >= counts[kind] || ranked[kind][rank].row->is_hot)
                continue;
            LineRow *file = file_row(listing, ranked[kind][rank].row->key.file);
            file->weight = larger(file->weight, kind == SELF ? ranked[kind][rank].size : 1);
            ranked[kind][rank].row->is_hot = true;
            left--;
        }
    }
    free(ranked[SELF]);
    free(ranked[IN_CALLS]);
    return counts[SELF] + counts[IN_CALLS] > 0;
}

static Table new_table(const Metrics *metrics)
{
    static const char *const titles[][2] = {
        [SELF] = {"Self", "self"}, [IN_CALLS] = {"In calls", "in calls"}};
    List cells = {0};
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < metrics->count; i++) {
            if (metrics->count == 1)
                list_add(&cells, titles[kind][0]);
            else
                list_take(&cells, string_format("%s %s", metrics->items[i].name, titles[kind][1]));
            list_add(&cells, "Change");
        }
    }
    list_add_all(&cells, (char *[]){"Line", "Source", NULL});
    Table table = table_new(CELLS_IN(cells));
    list_free(&cells);
    return table;
}

// `row` is NULL for a line without any cost.
static void add_row(const Listing *listing, Table *table, const LineRow *row, const char *number,
                    const char *text)
{
    List cells = {0};
    Style style = STYLE_PLAIN;
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < listing->sides[NEW]->metrics.count; i++) {
            uint64_t old = row ? value_of(listing, row, OLD, kind, i) : 0;
            uint64_t new = row ? value_of(listing, row, NEW, kind, i) : 0;
            list_add(&cells, new ? number_grouped(new).text : "");
            list_add(&cells, old != new ? number_change(old, new).text : "");
            if (style == STYLE_PLAIN && old != new)
                style = new > old ? STYLE_WORSE : STYLE_BETTER;
        }
    }
    list_add(&cells, number);
    table_add(table, CELLS_IN(cells), text, NULL, style);
    list_free(&cells);
}

static void add_new_lines(const Listing *listing, Table *table, const Source *source,
                          uint64_t *shown, uint64_t last)
{
    for (; *shown < last; ++*shown) {
        RowKey key = {source->name, NULL, *shown + 1, 0};
        add_row(listing, table, map_find(&listing->rows, &key), number_plain(key.number).text,
                source_line(source, key.number));
    }
}

// The rows are the hot ones of one file, in order.
static void print_lines(const Listing *listing, const Source *source, const Ranked *hot,
                        size_t count)
{
    uint64_t context = source_has_text(source) ? listing->sides[NEW]->context : 0;
    Table table = new_table(&listing->sides[NEW]->metrics);
    uint64_t shown = 0; // The number of the last new line so far.
    for (size_t i = 0; i < count; i++) {
        const RowKey *key = &hot[i].row->key;
        uint64_t before = key->number - !key->old_file; // The new line above this row.
        if (before > saturating_add(shown, context)) {
            if (i > 0 && source_has_text(source))
                add_row(listing, &table, NULL, "...", "");
            shown = before - context;
        }
        add_new_lines(listing, &table, source, &shown, key->number);
        if (key->old_file) {
            char *number = string_format("was %s", number_plain(key->old_number).text);
            const Source *old = sources_find(listing->sides[OLD]->sources, key->old_file);
            add_row(listing, &table, hot[i].row, number, source_line(old, key->old_number));
            free(number);
        }
        uint64_t last = smaller(saturating_add(key->number, context), source->lines.count);
        if (i + 1 < count)
            last = smaller(last, hot[i + 1].row->key.number);
        if (key->number > 0)
            add_new_lines(listing, &table, source, &shown, last);
    }
    Screen unshortened = listing->sides[NEW]->screen;
    unshortened.width = 0;
    table_print(&table, &unshortened);
}

static void print_change(uint64_t old, uint64_t new)
{
    printf("%s -> %s (%s)", number_grouped(old).text, number_grouped(new).text,
           number_change(old, new).text);
}

static void print_file(const Listing *listing, const Ranked *hot, size_t count)
{
    const LineRow *file = file_row(listing, hot->row->key.file);
    const Source *source = sources_find(listing->sides[NEW]->sources, file->key.file);
    putchar('\n');
    screen_write(&listing->sides[NEW]->screen, STYLE_BOLD, source->path);
    fputs(": ", stdout);
    print_change(value_of(listing, file, OLD, SELF, 0), value_of(listing, file, NEW, SELF, 0));
    printf("%s\n", annotation_remark(source));
    if (!file->is_unsure)
        print_lines(listing, source, hot, count);
    else if (source_has_text(source))
        puts("Its lines cannot be compared without both texts, which 'run --keep-source' keeps.");
}

static void print_hot_rows(const Listing *listing)
{
    Ranked *hot = allocate(listing->rows.count, sizeof *hot);
    size_t count = 0;
    for (size_t i = 0; i < listing->rows.count; i++) {
        LineRow *row = map_at(&listing->rows, i);
        if (row->is_hot)
            hot[count++] = (Ranked){row, file_row(listing, row->key.file)->weight};
    }
    qsort(hot, count, sizeof *hot, compare_by_size);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && hot[end].row->key.file == hot[first].row->key.file)
            end++;
        print_file(listing, hot + first, end - first);
    }
    free(hot);
}

static void print_heading(const Annotation *old, const Annotation *new)
{
    screen_field(&new->screen, "Old:", old->graph->profile->first_path);
    screen_field(&new->screen, "New:", new->graph->profile->first_path);
    for (size_t i = 0; i < new->metrics.count; i++) {
        screen_field(&new->screen, "Event:", new->metrics.items[i].name);
        fputs("Total:   ", stdout);
        print_change(metric_value(&old->metrics.items[i], old->graph->profile->totals),
                     metric_value(&new->metrics.items[i], new->graph->profile->totals));
        putchar('\n');
    }
}

void source_changes_print(const Annotation *old, const Annotation *new, const Pair *pairs,
                          size_t pair_count)
{
    size_t stride = larger(old->graph->profile->events.count, new->graph->profile->events.count);
    size_t costs_size = stride * SIDES * KINDS * sizeof(uint64_t);
    Listing listing = {{old, new}, stride, map_new(sizeof(RowKey), sizeof(LineRow) + costs_size)};
    sum_rows(&listing, pairs, pair_count);
    print_heading(old, new);
    if (mark_hot_rows(&listing))
        print_hot_rows(&listing);
    else
        puts("\nNo line to show has changed.");
    map_clear(&listing.rows);
}
