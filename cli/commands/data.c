// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind data: which variables, heap blocks and fields miss the cache.
#include "commands/commands.h"

#include "base/memory.h"
#include "read/reader.h"
#include "reports/data_report.h"
#include "select/lookup.h"

#include <stdlib.h>

enum { DEFAULT_LIMIT = 10 };

static Profile *load(char *const *paths, size_t count)
{
    Profile *profile = reader_load(paths, count, NO_POSITIONS);
    if (profile_has_whole_data(profile))
        return profile;
    message("%s %s no misses by data; record with --collect-data=yes",
            profile->data.part_count > 0 ? "some parts" : paths[0],
            profile->data.part_count > 0 ? "have" : "has");
    profile_free(profile);
    exit(EXIT_TROUBLE);
}

static Metrics choose_metrics(const Events *events, const char *names)
{
    Metrics metrics = events_choose_several(events, names ? names : "D1mr+D1mw,DLmr+DLmw");
    for (const Metric *metric = metrics.items; metric < metrics.items + metrics.count; metric++) {
        bool counts_misses = false;
        for (size_t i = 0; i < events->count; i++)
            counts_misses |= metric->weights[i] > 0 && data_has_event(events->names[i]);
        if (!counts_misses)
            fail("'%s' counts no data misses; try D1mr, D1mw, DLmr or DLmw", metric->name);
    }
    if (!names) {
        metrics.items[0].name = name_of("D1 misses");
        metrics.items[1].name = name_of("LL misses");
    }
    return metrics;
}

// The events of the data that all runs have, and then the chosen formulas.
static Metrics json_columns_of(const DataReport *report, size_t run, bool has_chosen)
{
    const Events *new = &report->profiles[DATA_NEW]->events;
    const Profile *other = report->profiles[report->profiles[DATA_BASE] ? DATA_BASE : DATA_NEW];
    const Metrics *chosen = &report->metrics[run];
    Metrics columns = {allocate(new->count + chosen->count, sizeof(Metric)), 0};
    for (size_t i = 0; i < new->count; i++) {
        if (data_has_event(new->names[i]) && events_index(&other->events, new->names[i]) >= 0)
            columns.items[columns.count++] =
                events_choose(&report->profiles[run]->events, new->names[i]);
    }
    for (size_t i = 0; has_chosen && i < chosen->count; i++) {
        if (events_index(new, chosen->items[i].name) < 0)
            columns.items[columns.count++] = chosen->items[i];
    }
    return columns;
}

static void add_runs_of_function(DataReport *report, size_t run_count, const char *function)
{
    Graph graphs[DATA_RUNS];
    Lookup lookup = lookup_new(function);
    for (size_t run = 0; run < run_count; run++) {
        graphs[run] = graph_build(report->profiles[run], CLONES_APART);
        lookup_offer_graph(&lookup, &graphs[run]);
    }
    if (!lookup_conclude(&lookup)) {
        message("no function matches '%s'", function);
        lookup_fail(&lookup);
    }
    for (size_t run = 0; run < run_count; run++) {
        const Map *functions = &report->profiles[run]->data.functions;
        bool *is_found = lookup_found_in(&lookup, &graphs[run]);
        bool *is_wanted = allocate(functions->count, sizeof *is_wanted);
        for (size_t i = 0; i < functions->count; i++) {
            uint32_t number = graph_find(&graphs[run], map_at(functions, i));
            is_wanted[i] = number != NO_FUNCTION && is_found[number];
        }
        data_listing_add(&report->listing, report->profiles[run], run, is_wanted);
        free(is_wanted);
        free(is_found);
        graph_free(&graphs[run]);
    }
    lookup_free(&lookup);
}

static void print_json(const DataReport *report, size_t run_count, bool has_chosen)
{
    Metrics columns[DATA_RUNS] = {0};
    for (size_t run = 0; run < run_count; run++)
        columns[run] = json_columns_of(report, run, has_chosen);
    data_report_print_json(report, columns);
    for (size_t run = 0; run < run_count; run++)
        free(columns[run].items);
}

static int data(int argc, char **argv)
{
    DataReport report = {.limit = OPTION_UNSET};
    List base = {0};
    const char *function = NULL;
    const char *events = NULL;
    int format = FORMAT_TEXT;
    bool as_json = false;
    const Option options[] = {
        {"function", 'f', "NAME", option_text, &function, "only the misses in this function"},
        {"event", 'e', "NAME,...", option_text, &events,
         "events or formulas (default: D1 and LL misses)"},
        {"limit", 'n', "N", option_count, &report.limit,
         "at most N rows, 0 for all (default: 10; JSON: 0)"},
        BASE_OPTION(&base),
        LABEL_OPTION,
        NAMES_OPTION,
        FORMAT_OPTION(&format),
        JSON_OPTION(&as_json),
        {0},
    };
    Operands files = options_parse(&data_command, options, argc, argv);
    format = commands_choose_format(&data_command, format, as_json);
    if (report.limit == OPTION_UNSET)
        report.limit = format == FORMAT_JSON ? 0 : DEFAULT_LIMIT;

    size_t run_count = base.count > 0 ? DATA_RUNS : 1;
    Profile *profiles[DATA_RUNS] = {load(files.items, files.count), NULL};
    if (base.count > 0)
        profiles[DATA_BASE] = load(base.items, base.count);
    for (size_t run = 0; run < run_count; run++) {
        report.profiles[run] = profiles[run];
        report.metrics[run] = choose_metrics(&profiles[run]->events, events);
        if (!function)
            data_listing_add(&report.listing, profiles[run], run, NULL);
    }
    if (function)
        add_runs_of_function(&report, run_count, function);
    Screen screen = commands_screen((Format)format);
    if (format == FORMAT_JSON)
        print_json(&report, run_count, events != NULL);
    else
        data_report_print(&report, &screen);

    data_listing_free(&report.listing);
    for (size_t run = 0; run < run_count; run++) {
        free(report.metrics[run].items);
        profile_free(profiles[run]);
    }
    list_free(&base);
    return EXIT_SUCCESS;
}

const Command data_command = {"data", "FILE...", "List the data that misses the cache, by field",
                              "-f advance -e DLmr callgrind.out.1234", data};
