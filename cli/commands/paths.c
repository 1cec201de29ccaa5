// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind paths: who calls a function, by which paths, and how often.
#include "commands/commands.h"

#include "base/array.h"
#include "select/lookup.h"
#include "model/paths.h"
#include "text/cost_cells.h"
#include "text/estimates.h"
#include "text/json.h"
#include "reports/ranking.h"
#include "text/table.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LIMIT = 10 };
enum { BY_COST, BY_CALLS };

typedef struct {
    const Profile *profile;
    Metrics metrics;
    int order;
    const Path **paths;
    size_t count;
    size_t beyond_limit;
} Listing;

static int compare_paths(const void *left, const void *right, void *data)
{
    const Listing *listing = data;
    const Path *a = *(const Path *const *)left;
    const Path *b = *(const Path *const *)right;
    const Metric *metric = listing->metrics.items;
    int by_cost = compare_counts(metric_value(metric, b->cost), metric_value(metric, a->cost));
    int by_calls = compare_counts(b->calls.count, a->calls.count);
    if (by_calls && (listing->order == BY_CALLS || !by_cost))
        return by_calls;
    return by_cost ? by_cost : compare_counts(a->node, b->node);
}

static void list_paths(Listing *listing, const Map *paths, uint64_t limit)
{
    listing->paths = allocate(paths->count, sizeof(Path *));
    for (size_t i = 0; i < paths->count; i++)
        listing->paths[i] = map_at(paths, i);
    qsort_r(listing->paths, paths->count, sizeof(Path *), compare_paths, listing);
    listing->count = limit ? smaller(limit, paths->count) : paths->count;
    listing->beyond_limit = paths->count - listing->count;
}

// The path's nodes, innermost first. Free `items`.
static Numbers nodes_of(const CallTree *tree, const Path *path)
{
    Numbers nodes = {0};
    for (uint32_t node = path->node; nodes.count < path->length;
         node = call_tree_node(tree, node)->key.parent)
        numbers_add(&nodes, node);
    return nodes;
}

// What calls main is the same for every path, so it is left out.
static void add_callers(Table *table, const CallTree *tree, const Path *path)
{
    List cells = {0};
    while (cells.count + 1 < table->column_count)
        list_add(&cells, "");
    list_add(&cells, "from");
    Numbers nodes = nodes_of(tree, path);
    for (size_t i = 1; i < nodes.count; i++) {
        if (strcmp(call_tree_symbol(tree, nodes.items[i - 1])->name, "main") == 0)
            break;
        table_add_function(table, CELLS_IN(cells), call_tree_symbol(tree, nodes.items[i]),
                           STYLE_DIM);
    }
    free(nodes.items);
    list_free(&cells);
}

static void print_table(const Listing *listing, const Screen *screen)
{
    const Profile *profile = listing->profile;
    ranking_print_heading(profile, &listing->metrics, NULL, screen);
    List cells = {0};
    cost_cells_head(&cells, &listing->metrics, "Cost", true);
    list_add_all(&cells, (char *[]){"Calls", "Path", NULL});
    Table table = table_new(CELLS_IN(cells));
    bool has_estimate = false;
    for (size_t i = 0; i < listing->count; i++) {
        const Path *path = listing->paths[i];
        list_free(&cells);
        if (path->has_outermost_call) {
            cost_cells_add(&cells, &listing->metrics, path->cost, profile->totals);
        } else {
            list_add(&cells, "recursive");
            while (cells.count + 1 < table.column_count)
                list_add(&cells, "");
        }
        list_add(&cells, estimates_calls(path->calls).text);
        table_add_function(&table, CELLS_IN(cells), call_tree_symbol(&profile->tree, path->node),
                           STYLE_BOLD);
        add_callers(&table, &profile->tree, path);
        has_estimate |= path->calls.is_estimate;
    }
    list_free(&cells);
    putchar('\n');
    table_print(&table, screen);
    if (has_estimate)
        fputs("\n" ESTIMATES_LEGEND, stdout);
    if (listing->beyond_limit > 0)
        printf("\n%s more; --limit=0 shows all, and --depth=N joins those that end alike.\n",
               number_grouped(listing->beyond_limit).text);
}

static void write_path(Json *json, const CallTree *tree, const Path *path, const Metrics *columns)
{
    json_open(json, NULL, '{');
    json_open(json, "frames", '[');
    Numbers nodes = nodes_of(tree, path);
    for (size_t i = nodes.count; i-- > 0;)
        json_string(json, NULL, naming_show(call_tree_symbol(tree, nodes.items[i])->name));
    free(nodes.items);
    json_close(json, ']');
    json_calls(json, path->calls);
    json_costs(json, "cost", columns, path->cost);
    if (!path->has_outermost_call)
        json_literal(json, "recursive", "true");
    json_close(json, '}');
}

static void print_json(const Listing *listing)
{
    const Profile *profile = listing->profile;
    const Events *events = &profile->events;
    Metrics columns = json_columns(events, events, events, &listing->metrics);
    Json json = {.out = stdout};
    json_open(&json, NULL, '{');
    json_event_names(&json, &columns);
    json_costs(&json, "totals", &columns, profile->totals);
    json_open(&json, "paths", '[');
    for (size_t i = 0; i < listing->count; i++)
        write_path(&json, &profile->tree, listing->paths[i], &columns);
    json_close(&json, ']');
    json_close(&json, '}');
    free(columns.items);
}

static void print_listing(const Listing *listing, Format format)
{
    Screen screen = commands_screen(format);
    if (format == FORMAT_JSON)
        print_json(listing);
    else
        print_table(listing, &screen);
}

static int paths(int argc, char **argv)
{
    Listing listing = {0};
    Hiding hiding = {0};
    const char *function = NULL;
    const char *events = NULL;
    uint64_t limit = OPTION_UNSET;
    uint64_t depth = 0;
    int format = FORMAT_TEXT;
    bool as_json = false;
    const Option options[] = {
        {"function", 'f', "NAME", option_text, &function, "the function that the paths lead to"},
        EVENTS_OPTION(&events),
        {"sort", 's', "cost|calls", option_choice, &listing.order,
         "the order of the paths (default: cost)"},
        {"limit", 'n', "N", option_count, &limit,
         "at most N paths, 0 for all (default: 10; JSON: 0)"},
        {"depth", 'd', "N", option_count, &depth, "join the paths with the same last N callers"},
        LABEL_OPTION,
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        FORMAT_OPTION(&format),
        JSON_OPTION(&as_json),
        {0},
    };
    Operands files = options_parse(&paths_command, options, argc, argv);
    if (!function)
        options_fail(&paths_command, "expected -f FUNCTION");
    format = commands_choose_format(&paths_command, format, as_json);
    if (limit == OPTION_UNSET)
        limit = format == FORMAT_JSON ? 0 : DEFAULT_LIMIT;

    Profile *profile = commands_load(files, NEED_STACKS, &hiding, function);
    hiding_finish(&hiding);
    Graph graph = graph_build(profile, CLONES_APART);
    bool *is_named = lookup_in_graph(function, &graph);
    Map found = paths_find(&graph, is_named, depth);
    listing.profile = profile;
    listing.metrics = events_choose_several(&profile->events, events);
    list_paths(&listing, &found, limit);
    print_listing(&listing, (Format)format);

    free(listing.paths);
    free(listing.metrics.items);
    map_clear(&found);
    free(is_named);
    graph_free(&graph);
    profile_free(profile);
    return EXIT_SUCCESS;
}

const Command paths_command = {"paths", "-f FUNCTION FILE...",
                               "List the paths of calls that lead to a function",
                               "-f malloc --hide=system --sort=calls callgrind.out.1234", paths};
