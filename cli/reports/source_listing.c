// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/source_listing.h"

#include "base/memory.h"
#include "select/hiding.h"
#include "reports/ranking.h"
#include "text/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Name file;
    uint64_t number;
} Place;

// Line 0 of a file holds the file's self cost.
typedef struct {
    Place key;
    uint64_t telling_calls; // What may make it hot of the cost in calls, in the event that decides.
    bool is_hot;
    uint64_t costs[]; // Self, and then in calls.
} Line;

// A line that may be worth showing, with its costs in the event that decides.
typedef struct {
    Line *line;
    uint64_t cost;
    uint64_t file_cost;
} HotLine;

typedef struct {
    const Annotation *annotation;
    const Profile *profile;
    Map lines;
    uint64_t selected_cost;
    uint64_t unplaced_cost;
} Listing;

typedef enum { BY_SELF, BY_CALLS, REASONS } Reason;

static uint64_t value_of(const Listing *listing, const uint64_t *costs)
{
    return metric_value(listing->annotation->metrics.items, costs);
}

static Line *whole_file(const Listing *listing, const Line *line)
{
    return map_find(&listing->lines, &(Place){line->key.file, 0});
}

static void add_line(Listing *listing, const LineCost *cost)
{
    const Annotation *annotation = listing->annotation;
    size_t events = listing->profile->events.count;
    Line *file = map_get(&listing->lines, &(Place){cost->key.file, 0});
    costs_add(file->costs, cost->costs, events);
    Line *line = map_get(&listing->lines, &(Place){cost->key.file, cost->key.number});
    costs_add(line->costs, cost->costs, 2 * events);
    for (size_t i = 0; i < events; i++)
        line->costs[events + i] = smaller(line->costs[events + i], listing->profile->totals[i]);
    if (annotation->is_named)
        line->telling_calls = value_of(listing, line->costs + events);
}

// Says for each function whether it is the program's own, and has lines. Free the array.
static bool *find_own_functions(const Graph *graph)
{
    bool *is_own = allocate(graph->functions.count, sizeof *is_own);
    for (size_t i = 0; i < graph->functions.count; i++) {
        const Symbol *symbol = &graph_function(graph, i)->symbol;
        is_own[i] = strcmp(symbol->file, UNKNOWN_NAME) != 0 && !hiding_is_system(symbol);
    }
    return is_own;
}

// Each call on the way down from main has nearly all of the cost, and says nothing that the lines
// of its callee do not. So only the calls that leave the program's own code count. A hidden callee
// is no function of the graph, and is still called only where it leads back to that code.
static void sum_calls_of_libraries(Listing *listing)
{
    const Graph *graph = listing->annotation->graph;
    bool *is_own = find_own_functions(graph);
    for (size_t i = 0; i < listing->profile->links.count; i++) {
        const Link *link = map_at(&listing->profile->links, i);
        LineKey key;
        uint32_t callee = graph->members[link->key.to.context].function;
        if (link->key.kind != LINK_CALL || !line_costs_key(graph, &link->key.from, &key) ||
            !is_own[key.function] || callee == NO_FUNCTION || is_own[callee])
            continue;
        uint64_t costs[MAX_EVENTS] = {0};
        call_costs_add_link(listing->annotation->spent, link, costs);
        Line *line = map_get(&listing->lines, &(Place){key.file, key.number});
        line->telling_calls = saturating_add(line->telling_calls, value_of(listing, costs));
    }
    free(is_own);
}

static void sum_lines(Listing *listing)
{
    const Annotation *annotation = listing->annotation;
    Map costs = line_costs_sum(annotation->spent);
    for (size_t i = 0; i < costs.count; i++) {
        const LineCost *cost = map_at(&costs, i);
        if (annotation_selects(annotation, (uint32_t)cost->key.function))
            add_line(listing, cost);
    }
    map_clear(&costs);
    if (!annotation->is_named)
        sum_calls_of_libraries(listing);
    for (size_t i = 0; i < listing->profile->sites.count; i++) {
        const SiteCost *record = map_at(&listing->profile->sites, i);
        LineKey key;
        bool has_line = line_costs_key(annotation->graph, &record->site, &key);
        uint64_t cost = annotation_selects(annotation, (uint32_t)key.function)
                            ? value_of(listing, record->self)
                            : 0;
        listing->selected_cost += cost;
        listing->unplaced_cost += has_line ? 0 : cost;
    }
}

static int compare_by_place(const void *left, const void *right)
{
    const HotLine *a = left;
    const HotLine *b = right;
    int order = compare_counts(b->file_cost, a->file_cost);
    if (order == 0)
        order = strcmp(a->line->key.file, b->line->key.file);
    return order ? order : compare_counts(a->line->key.number, b->line->key.number);
}

static int compare_by_cost(const void *left, const void *right)
{
    int order = compare_counts(((const HotLine *)right)->cost, ((const HotLine *)left)->cost);
    return order ? order : compare_by_place(left, right);
}

static uint64_t selected_inclusive_cost(const Listing *listing)
{
    const Graph *graph = listing->annotation->graph;
    uint64_t cost = 0;
    for (uint32_t i = 0; i < graph->functions.count; i++) {
        if (annotation_selects(listing->annotation, i))
            cost = saturating_add(cost, value_of(listing, graph_function(graph, i)->inclusive));
    }
    return smaller(cost, value_of(listing, listing->profile->totals));
}

// The lines that reach the threshold, the costliest first.
static HotLine *rank_lines(const Listing *listing, Reason reason, size_t *count)
{
    uint64_t whole = reason == BY_SELF ? listing->selected_cost : selected_inclusive_cost(listing);
    HotLine *hot = allocate(listing->lines.count, sizeof *hot);
    for (size_t i = 0; i < listing->lines.count; i++) {
        Line *line = map_at(&listing->lines, i);
        uint64_t cost = reason == BY_SELF ? value_of(listing, line->costs) : line->telling_calls;
        if (line->key.number > 0 && cost > 0 &&
            compare_share(cost, whole, listing->annotation->threshold) >= 0)
            hot[(*count)++] =
                (HotLine){line, cost, value_of(listing, whole_file(listing, line)->costs)};
    }
    qsort(hot, *count, sizeof *hot, compare_by_cost);
    return hot;
}

// Takes from both rankings in turn, since calls would crowd out the lines that do the work. The
// result is grouped by file, with the costliest file first.
static HotLine *find_hot_lines(const Listing *listing, size_t *count)
{
    size_t lengths[REASONS] = {0};
    HotLine *ranked[REASONS] = {rank_lines(listing, BY_SELF, &lengths[BY_SELF]),
                                rank_lines(listing, BY_CALLS, &lengths[BY_CALLS])};
    uint64_t limit = listing->annotation->limit ? listing->annotation->limit : UINT64_MAX;
    HotLine *hot = allocate(listing->lines.count, sizeof *hot);
    for (size_t rank = 0; rank < larger(lengths[BY_SELF], lengths[BY_CALLS]); rank++) {
        for (Reason reason = 0; reason < REASONS && *count < limit; reason++) {
            if (rank >= lengths[reason] || ranked[reason][rank].line->is_hot)
                continue;
            ranked[reason][rank].line->is_hot = true;
            hot[(*count)++] = ranked[reason][rank];
        }
    }
    free(ranked[BY_SELF]);
    free(ranked[BY_CALLS]);
    qsort(hot, *count, sizeof *hot, compare_by_place);
    return hot;
}

static void add_row(const Listing *listing, Table *table, const Source *source, Place key)
{
    const Line *line = map_find(&listing->lines, &key);
    List cells = annotation_cells(listing->annotation, line ? line->costs : NULL);
    list_take(&cells, string_format("%s", number_plain(key.number).text));
    table_add(table, CELLS_IN(cells), source_line(source, key.number), NULL,
              line && line->is_hot ? STYLE_WORSE : STYLE_PLAIN);
    list_free(&cells);
}

static void add_gap(const Listing *listing, Table *table)
{
    List cells = annotation_cells(listing->annotation, NULL);
    list_add(&cells, "...");
    table_add(table, CELLS_IN(cells), "", NULL, STYLE_DIM);
    list_free(&cells);
}

static void print_lines(const Listing *listing, const Source *source, const HotLine *hot,
                        size_t count)
{
    uint64_t context = listing->annotation->context;
    List headings = annotation_head(listing->annotation);
    list_add_all(&headings, (char *[]){"Line", "Source", NULL});
    Table table = table_new(CELLS_IN(headings));
    list_free(&headings);
    size_t shown = 0; // The number of the last line so far.
    for (size_t i = 0; i < count; i++) {
        Place centre = hot[i].line->key;
        size_t first = centre.number;
        size_t last = centre.number;
        if (centre.number <= source->lines.count) {
            first = larger(centre.number - smaller(context, centre.number), shown + 1);
            last = smaller(centre.number + context, source->lines.count);
        }
        if (i + 1 < count)
            last = smaller(last, hot[i + 1].line->key.number - 1);
        if (shown > 0 && first > shown + 1 && source_has_text(source))
            add_gap(listing, &table);
        for (shown = first - 1; shown < last; shown++)
            add_row(listing, &table, source, (Place){centre.file, shown + 1});
    }
    Screen unshortened = listing->annotation->screen;
    unshortened.width = 0;
    table_print(&table, &unshortened);
}

static Number share_of(const Listing *listing, uint64_t cost)
{
    return number_share(cost, value_of(listing, listing->profile->totals));
}

static void print_file(const Listing *listing, const HotLine *hot, size_t count)
{
    Name name = hot->line->key.file;
    size_t last_line = hot[count - 1].line->key.number;
    const Source *source = annotation_find_source(listing->annotation, name);
    if (source_has_text(source) && last_line > source->lines.count)
        message("warning: %s has no line %zu, so it is not the file that was compiled",
                source->path, last_line);
    putchar('\n');
    screen_write(&listing->annotation->screen, STYLE_BOLD, source->path);
    printf(": %s (%s)%s\n", number_grouped(hot->file_cost).text,
           share_of(listing, hot->file_cost).text, annotation_remark(source));
    print_lines(listing, source, hot, count);
}

void source_listing_print(const Annotation *annotation)
{
    const Profile *profile = annotation->graph->profile;
    Listing listing = {
        .annotation = annotation,
        .profile = profile,
        .lines =
            map_new(sizeof(Place), sizeof(Line) + 2 * profile->events.count * sizeof(uint64_t)),
    };
    sum_lines(&listing);
    size_t count = 0;
    HotLine *hot = find_hot_lines(&listing, &count);
    ranking_print_heading(profile, &annotation->metrics, NULL, &annotation->screen);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && hot[end].line->key.file == hot[first].line->key.file)
            end++;
        print_file(&listing, hot + first, end - first);
    }
    if (count == 0)
        printf("\nNo line has %s of the cost.\n", number_percent(annotation->threshold).text);
    if (listing.unplaced_cost > 0)
        printf("\n%s (%s) is in code without line information.\n",
               number_grouped(listing.unplaced_cost).text,
               share_of(&listing, listing.unplaced_cost).text);
    free(hot);
    map_clear(&listing.lines);
}
