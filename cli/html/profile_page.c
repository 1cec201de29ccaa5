// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/profile_page.h"

#include "base/numbers.h"
#include "html/excerpts.h"
#include "html/listings.h"
#include "html/part_tables.h"
#include "compare/matching.h"
#include "read/recording.h"
#include "compare/short_names.h"
#include "names/naming.h"
#include "html/page.h"

#include <inttypes.h>
#include <stdlib.h>

extern const char *const profile_html[], *const profile_css[], *const profile_js[];

// JavaScript's numbers are exact up to here.
#define MAX_TOTAL (UINT64_C(1) << 53)

enum { NEW, BASE, RUNS };

typedef struct {
    const PageSettings *settings;
    size_t run_count;
    Recording recordings[RUNS];
    RunFunctions runs[RUNS];
    Map renamings;
    Metrics chosen;
    Hiding *hiding;
    Embedding embedding;
} Page;

// Two runs are compared as diff compares them.
static void build_graphs(Page *page)
{
    RunFunctions *runs = page->runs;
    const Profile *new = page->recordings[NEW].whole;
    if (page->run_count == 1)
        runs[NEW].graph = graph_build(new, CLONES_APART);
    else
        short_names_build_graphs(page->recordings[BASE].whole, new, &runs[BASE].graph,
                                 &runs[NEW].graph, &page->renamings);
}

static void number_functions(Page *page)
{
    Map *symbols = &page->embedding.symbols;
    RunFunctions *new = &page->runs[NEW];
    RunFunctions *base = &page->runs[BASE];
    new->ids = allocate(new->graph.functions.count, sizeof *new->ids);
    for (size_t i = 0; i < new->graph.functions.count; i++)
        new->ids[i] = map_number(symbols, &graph_function(&new->graph, i)->symbol);
    if (page->run_count == 1)
        return;
    base->ids = allocate(base->graph.functions.count, sizeof *base->ids);
    size_t count = 0;
    Pair *pairs = matching_pair(&base->graph, &new->graph, &count);
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        if (pair->old)
            base->ids[graph_number(&base->graph, pair->old)] =
                map_number(symbols, &(pair->new ? pair->new : pair->old)->symbol);
    }
    free(pairs);
}

// Leaves out a metric that has been offered, or that one of the runs lacks.
static void offer_metric(Page *page, Map *offered, Name name)
{
    Metric metrics[RUNS] = {0};
    for (size_t i = 0; i < page->run_count; i++) {
        if (map_find(offered, &name) ||
            !events_find_metric(&page->recordings[i].whole->events, name, &metrics[i]))
            return;
    }
    map_number(offered, &name);
    Json *json = &page->embedding.json;
    json_open(json, NULL, '{');
    json_string(json, "name", name);
    json_open(json, "weights", '[');
    for (const Metric *metric = metrics; metric < metrics + page->run_count; metric++) {
        json_open(json, NULL, '[');
        for (size_t i = 0; i < metric->count; i++) {
            json_literal(json, NULL, metric->deductions[i] > metric->weights[i] ? "-" : "");
            fputs(number_plain(distance(metric->weights[i], metric->deductions[i])).text,
                  json->out);
        }
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_metrics(Page *page)
{
    static const char *const simulated[] = {"L1m", "LLm", "Bm"};
    const Events *events = &page->recordings[NEW].whole->events;
    Map offered = map_new(sizeof(Name), sizeof(Name));
    json_open(&page->embedding.json, "metrics", '[');
    for (size_t i = 0; i < page->chosen.count; i++)
        offer_metric(page, &offered, page->chosen.items[i].name);
    for (size_t i = 0; i < events->count; i++)
        offer_metric(page, &offered, events->names[i]);
    for (size_t i = 0; i < events->note_count; i++)
        offer_metric(page, &offered, events->notes[i].name);
    size_t before = offered.count;
    for (size_t i = 0; i < COUNT_OF(simulated); i++)
        offer_metric(page, &offered, name_of(simulated[i]));
    if (offered.count > before)
        offer_metric(page, &offered, name_of("CEst"));
    json_close(&page->embedding.json, ']');
    map_clear(&offered);
}

static void write_choice(Json *json, const char *key, const char *kind, uint64_t number,
                         Name detail)
{
    char *text =
        string_format("%s %" PRIu64 "%s%s", kind, number, detail ? ": " : "", detail ? detail : "");
    json_string(json, key, text);
    free(text);
}

// Processes are numbered in order of arrival, since two runs have no pid in common.
static void write_part(Page *page, const RunFunctions *run, const RecordedPart *recorded, Map *pids)
{
    Json *json = &page->embedding.json;
    const Part *part = &recorded->part;
    json_open(json, NULL, '{');
    json_count(json, "process", map_number(pids, &part->pid) + 1);
    json_count(json, "number", part->number);
    json_count(json, "thread", part->thread);
    write_choice(json, "processName", "Process", part->pid, NULL);
    write_choice(json, "partName", "Part", part->number, part->trigger);
    write_choice(json, "threadName", "Thread", part->thread, part->thread_name);
    json_open(json, "totals", '[');
    for (size_t i = 0; i < recorded->profile->events.count; i++)
        json_count(json, NULL, recorded->profile->totals[i]);
    json_close(json, ']');
    part_tables_write(&page->embedding, run, recorded->profile, page->hiding);
    json_close(json, '}');
}

static void write_runs(Page *page)
{
    Json *json = &page->embedding.json;
    json_open(json, "runs", '[');
    for (size_t i = 0; i < page->run_count; i++) {
        const Recording *recording = &page->recordings[i];
        Map pids = map_new(sizeof(uint64_t), sizeof(uint64_t));
        json_open(json, NULL, '{');
        json_string(json, "name", recording->whole->first_path);
        json_bool(json, "isIncomplete", recording->whole->traits[TRAIT_INCOMPLETE]);
        json_open(json, "parts", '[');
        for (size_t part = 0; part < recording->part_count; part++)
            write_part(page, &page->runs[i], &recording->parts[part], &pids);
        json_close(json, ']');
        listings_write(&page->embedding, &page->runs[i]);
        json_close(json, '}');
        map_clear(&pids);
    }
    json_close(json, ']');
}

// Comes last, once everything has its number.
static void write_names(Page *page)
{
    Embedding *embedding = &page->embedding;
    Json *json = &embedding->json;
    json_open(json, "functions", '[');
    for (size_t i = 0; i < embedding->symbols.count; i++) {
        const Symbol *symbol = map_at(&embedding->symbols, i);
        json_open(json, NULL, '[');
        json_string(json, NULL, naming_show(symbol->name));
        json_string(json, NULL, naming_show_briefly(symbol->name));
        json_count(json, NULL, embedding_path(embedding, symbol->file));
        json_count(json, NULL, embedding_path(embedding, symbol->object));
        json_count(json, NULL, hiding_covers(page->hiding, symbol));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "paths", '[');
    for (size_t i = 0; i < embedding->paths.count; i++)
        json_string(json, NULL, *(Name *)map_at(&embedding->paths, i));
    json_close(json, ']');
}

static void write_heading(Page *page)
{
    const PageSettings *settings = page->settings;
    const Profile *profile = page->recordings[NEW].whole;
    Json *json = &page->embedding.json;
    bool has_patterns = page->hiding == settings->hiding;
    json_string(json, "title", settings->title ? settings->title : profile->first_path);
    json_string(json, "command", profile->command ? profile->command : "");
    json_bool(json, "hasSource", !settings->lacks_source);
    json_open(json, "hiding", '{');
    json_string(json, "label", has_patterns ? "Hide the chosen code" : "Hide library code");
    json_bool(json, "isOn", has_patterns);
    json_bool(json, "isComplete", !page->hiding->still_shown_in);
    json_close(json, '}');
}

static void write_data(FILE *out, void *data)
{
    Page *page = data;
    const PageSettings *settings = page->settings;
    char *text = NULL;
    size_t length = 0;
    page->embedding = (Embedding){.out = out,
                                  .json.out = string_stream(&text, &length),
                                  .symbols = map_new(sizeof(Symbol), sizeof(Symbol)),
                                  .paths = map_new(sizeof(Name), sizeof(Name))};
    Json *json = &page->embedding.json;
    number_functions(page);
    json_open(json, NULL, '{');
    write_metrics(page);
    write_runs(page);
    json_open(json, "sources", '{');
    if (!settings->lacks_source)
        excerpts_write(&page->embedding, &page->runs[NEW].graph, &settings->directories,
                       settings->files);
    json_close(json, '}');
    write_names(page);
    write_heading(page);
    json_close(json, '}');
    fclose(json->out);
    fprintf(out, PAGE_DATA_START "%s" PAGE_DATA_END, text);
    free(text);
    map_clear(&page->embedding.symbols);
    map_clear(&page->embedding.paths);
}

static bool read_run(Recording *recording, Operands files)
{
    if (!recording_read(recording, files.items, files.count))
        return false;
    const Profile *profile = recording->whole;
    for (size_t i = 0; i < profile->events.count; i++) {
        if (profile->totals[i] > MAX_TOTAL) {
            message("the total of %s is above 2^53, which a page cannot show exactly",
                    profile->events.names[i]);
            return false;
        }
    }
    return true;
}

static void choose_metrics(Page *page)
{
    const Profile *new = page->recordings[NEW].whole;
    const Profile *base = page->recordings[BASE].whole;
    const char *names = page->settings->events;
    if (base && !names)
        names = events_first_shared(&base->events, base->first_path, &new->events, new->first_path);
    page->chosen = events_choose_several(&new->events, names);
    for (size_t i = 0; base && i < page->chosen.count; i++) {
        if (!events_find_metric(&base->events, page->chosen.items[i].name, &(Metric){0}))
            events_refuse(&base->events, page->chosen.items[i].name, base->first_path);
    }
}

bool profile_page_write(const char *path, const PageSettings *settings)
{
    Hiding system = {.patterns = {(char *[]){SYSTEM_PATTERN, NULL}, 1, 0}};
    Page page = {.settings = settings,
                 .run_count = settings->base.count > 0 ? RUNS : 1,
                 .hiding = settings->hiding->patterns.count > 0 ? settings->hiding : &system};
    bool is_read = read_run(&page.recordings[NEW], settings->files) &&
                   (page.run_count == 1 || read_run(&page.recordings[BASE], settings->base));
    if (is_read) {
        choose_metrics(&page);
        build_graphs(&page);
        page_write(path, (PageText){profile_html, profile_css, profile_js}, write_data, &page);
    }
    for (size_t i = 0; i < RUNS; i++) {
        graph_free(&page.runs[i].graph);
        free(page.runs[i].ids);
        recording_free(&page.recordings[i]);
    }
    free(page.chosen.items);
    free(system.has_matched);
    map_clear(&page.renamings);
    return is_read;
}
