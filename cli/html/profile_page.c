// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/profile_page.h"

#include "base/numbers.h"
#include "html/data_tables.h"
#include "html/excerpts.h"
#include "html/listings.h"
#include "html/part_tables.h"
#include "compare/matching.h"
#include "html/timeline_data.h"
#include "read/recording.h"
#include "base/output.h"
#include "html/function_list.h"
#include "source/definitions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The files of page/, which the build compiles in. The script is a bundle of its modules.
extern const char page_html[], page_css[], page_js[];

enum { NEW, BASE, RUNS };

typedef struct {
    const PageSettings *settings;
    size_t run_count;
    Recording recordings[RUNS];
    RunFunctions runs[RUNS];
    RunSources sources[RUNS];
    Pair *pairs;
    size_t pair_count;
    bool has_several_programs; // In some run.
    Metrics chosen;
    Hiding *hiding;
    Embedding embedding;
} Page;

// Two runs are compared as diff compares them.
static void build_graphs(Page *page)
{
    Clones clones = page->run_count == 1 ? CLONES_APART : CLONES_JOINED;
    for (size_t i = 0; i < page->run_count; i++)
        page->runs[i].graph = graph_build(page->recordings[i].whole, clones);
}

static void number_functions(Page *page)
{
    Map *functions = &page->embedding.functions;
    RunFunctions *new = &page->runs[NEW];
    RunFunctions *base = &page->runs[BASE];
    new->ids = allocate(new->graph.functions.count, sizeof *new->ids);
    for (size_t i = 0; i < new->graph.functions.count; i++)
        new->ids[i] =
            map_number(functions, &(PageFunction){graph_function(&new->graph, i)->symbol, false});
    if (page->run_count == 1)
        return;
    base->ids = allocate(base->graph.functions.count, sizeof *base->ids);
    page->pairs = matching_pair(&base->graph, &new->graph, &page->pair_count);
    for (const Pair *pair = page->pairs; pair < page->pairs + page->pair_count; pair++) {
        if (pair->old)
            base->ids[graph_number(&base->graph, pair->old)] =
                pair->new ? new->ids[graph_number(&new->graph, pair->new)]
                          : map_number(functions, &(PageFunction){pair->old->symbol, true});
    }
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
    json_string(json, "description", events_describe(&page->recordings[NEW].whole->events, name));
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

typedef struct {
    uint64_t pid;
    Name command; // The last that it ran, or NULL.
} Process;

static Name shown_command(const Page *page, const char *command)
{
    return command && page->settings->lacks_source ? name_intern(command, strcspn(command, " \t"))
                                                   : command;
}

static bool has_several_programs(const Recording *recording)
{
    Name first = NULL;
    for (size_t i = 0; i < recording->part_count; i++) {
        if (!recording->parts[i].part.command || profile_is_empty(recording->parts[i].profile))
            continue;
        Name program = part_program(&recording->parts[i].part).name;
        if (first && program != first)
            return true;
        first = program;
    }
    return false;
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
    write_choice(json, "processName", "Process", part->pid,
                 shown_command(page, ((const Process *)map_get(pids, &part->pid))->command));
    write_choice(json, "partName", "Part", part->number, part->trigger);
    write_choice(json, "threadName", "Thread", part->thread, part->thread_name);
    json_open(json, "totals", '[');
    for (size_t i = 0; i < recorded->profile->events.count; i++)
        json_count(json, NULL, recorded->profile->totals[i]);
    json_close(json, ']');
    data_tables_write(&page->embedding, run, recorded->profile);
    Symbol program = part_program(part);
    part_tables_write(&page->embedding, run, recorded->profile, page->hiding,
                      page->has_several_programs ? &program : NULL);
    json_close(json, '}');
}

static void write_runs(Page *page)
{
    Json *json = &page->embedding.json;
    for (size_t i = 0; i < page->run_count; i++)
        page->has_several_programs |= has_several_programs(&page->recordings[i]);
    json_open(json, "runs", '[');
    for (size_t i = 0; i < page->run_count; i++) {
        const Recording *recording = &page->recordings[i];
        Map pids = map_new(sizeof(uint64_t), sizeof(Process));
        for (size_t j = 0; j < recording->part_count; j++) {
            const Part *part = &recording->parts[j].part;
            ((Process *)map_get(&pids, &part->pid))->command = part->command;
        }
        json_open(json, NULL, '{');
        json_string(json, "name", recording->whole->first_path);
        json_bool(json, "isIncomplete",
                  recording->whole->traits[TRAIT_INCOMPLETE] ||
                      run_facts_have_unseen(&recording->whole->facts));
        json_count(json, "peaks", recording->whole->facts.peaks);
        json_count(json, "decimals", recording->decimals);
        json_bool(json, "hasCalls", !recording->is_folded);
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

static void open_sources(Page *page, size_t run)
{
    const PageSettings *settings = page->settings;
    const Recording *recording = &page->recordings[run];
    Sources *sources = &page->sources[run].sources;
    page->sources[run].run = &page->runs[run];
    *sources = sources_new(recording->whole, run == NEW ? settings->files : settings->base,
                           &settings->directories);
    sources->is_confined = !settings->trusts_paths;
    definitions_place(recording->whole, sources);
    for (size_t i = 0; recording->part_count > 1 && i < recording->part_count; i++)
        definitions_place(recording->parts[i].profile, sources);
}

static void write_sources(Page *page)
{
    RunSources *sources = page->sources;
    excerpts_write(&page->embedding, &sources[NEW], page->run_count == RUNS ? &sources[BASE] : NULL,
                   page->pairs, page->pair_count, !page->settings->lacks_source);
}

static void write_paths(Embedding *embedding)
{
    json_open(&embedding->json, "paths", '[');
    for (size_t i = 0; i < embedding->paths.count; i++)
        json_string(&embedding->json, NULL, *(Name *)map_at(&embedding->paths, i));
    json_close(&embedding->json, ']');
    json_open(&embedding->json, "shortPaths", '[');
    for (size_t i = 0; i < embedding->paths.count; i++)
        json_string(&embedding->json, NULL,
                    symbol_short_path(*(Name *)map_at(&embedding->paths, i)));
    json_close(&embedding->json, ']');
}

static void write_heading(Page *page)
{
    const PageSettings *settings = page->settings;
    const Profile *profile = page->recordings[NEW].whole;
    Json *json = &page->embedding.json;
    bool has_patterns = page->hiding == settings->hiding;
    const char *command = profile->command ? profile->command : "";
    json_string(json, "title", settings->title ? settings->title : profile->first_path);
    json_string(json, "command", shown_command(page, command));
    json_string(json, "firstView", settings->is_flame ? "flame" : "functions");
    json_bool(json, "hasSource", !settings->lacks_source);
    json_open(json, "hiding", '{');
    json_string(json, "title", has_patterns ? "Hide the chosen code" : "Hide library code");
    json_bool(json, "isOn", has_patterns);
    json_bool(json, "isComplete", !page->hiding->still_shown_in);
    json_close(json, '}');
}

static void write_data(FILE *out, Page *page)
{
    char *text = NULL;
    size_t length = 0;
    page->embedding = (Embedding){.out = out,
                                  .json.out = string_stream(&text, &length),
                                  .functions = map_new(sizeof(PageFunction), sizeof(PageFunction)),
                                  .paths = map_new(sizeof(Name), sizeof(Name))};
    Json *json = &page->embedding.json;
    number_functions(page);
    json_open(json, NULL, '{');
    write_metrics(page);
    write_runs(page);
    write_sources(page);
    timeline_data_write(&page->embedding, &page->runs[NEW], page->recordings[NEW].timeline,
                        !page->settings->lacks_source);
    function_list_write(&page->embedding, page->hiding);
    write_paths(&page->embedding);
    write_heading(page);
    json_close(json, '}');
    fclose(json->out);
    fprintf(out, "<script type=\"application/json\" id=\"data\">\n%s</script>\n", text);
    free(text);
    map_clear(&page->embedding.functions);
    map_clear(&page->embedding.paths);
}

// Writes the markup up to a placeholder, and returns what follows that.
static const char *write_up_to(FILE *out, const char *markup, const char *placeholder)
{
    const char *place = strstr(markup, placeholder);
    fwrite(markup, 1, (size_t)(place - markup), out);
    return place + strlen(placeholder);
}

// What the page shows goes in as data, and never as markup.
static void write_page(const char *path, Page *page)
{
    Output output = output_open(path);
    const char *rest = write_up_to(output.stream, page_html, "@STYLE@\n");
    fputs(page_css, output.stream);
    rest = write_up_to(output.stream, rest, "@DATA@\n");
    write_data(output.stream, page);
    rest = write_up_to(output.stream, rest, "@SCRIPT@\n");
    fputs(page_js, output.stream);
    fputs(rest, output.stream);
    output_commit(&output);
}

static bool check_stacks(const Page *page, const Recording *recording)
{
    const Profile *profile = recording->whole;
    if (recording->is_folded && page->settings->events) {
        message("%s: folded stacks have no events to choose from", profile->first_path);
        return false;
    }
    if (profile->path_without_stacks)
        return profile_check_stacks(profile);
    for (size_t i = 0; i < recording->part_count; i++) {
        if (call_tree_is_cut(&recording->parts[i].profile->tree))
            return profile_check_stacks(recording->parts[i].profile);
    }
    if (profile_is_empty(profile))
        message("%s holds no stack with a cost", profile->first_path);
    return !profile_is_empty(profile);
}

static bool read_stacks(Page *page)
{
    Operands files = page->settings->files;
    Operands base = page->settings->base;
    Recording *runs = page->recordings;
    if (!recording_read_stacks(&runs[NEW], files.items, files.count,
                               base.count ? NULL : &runs[BASE]) ||
        (base.count > 0 && !recording_read_stacks(&runs[BASE], base.items, base.count, NULL)))
        return false;
    page->run_count = runs[BASE].whole ? RUNS : 1;
    // Folded stacks are taken to count what the other run counts first.
    for (size_t i = 0; page->run_count == RUNS && i < RUNS; i++) {
        if (runs[i].is_folded)
            runs[i].whole->events.names[0] = runs[!i].whole->events.names[0];
    }
    return check_stacks(page, &runs[NEW]) &&
           (page->run_count == 1 || check_stacks(page, &runs[BASE]));
}

static bool read_profiles(Page *page)
{
    Operands files = page->settings->files;
    Operands base = page->settings->base;
    page->run_count = base.count > 0 ? RUNS : 1;
    return recording_read(&page->recordings[NEW], files.items, files.count) &&
           (base.count == 0 || recording_read(&page->recordings[BASE], base.items, base.count));
}

static void warn_if_rounded(const Profile *profile)
{
    for (size_t i = 0; i < profile->events.count; i++) {
        if (profile->totals[i] > MAX_EXACT_IN_SCRIPTS)
            message("warning: the total of %s is above 2^53, so the page rounds it to 15 digits",
                    profile->events.names[i]);
    }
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
                 .hiding = settings->hiding->patterns.count > 0 ? settings->hiding : &system};
    bool is_read = settings->is_flame ? read_stacks(&page) : read_profiles(&page);
    if (is_read) {
        for (size_t i = 0; i < page.run_count; i++) {
            warn_if_rounded(page.recordings[i].whole);
            open_sources(&page, i);
        }
        choose_metrics(&page);
        build_graphs(&page);
        write_page(path, &page);
    }
    for (size_t i = 0; i < RUNS; i++) {
        sources_free(&page.sources[i].sources);
        graph_free(&page.runs[i].graph);
        free(page.runs[i].ids);
        recording_free(&page.recordings[i]);
    }
    free(page.pairs);
    free(page.chosen.items);
    free(system.has_matched);
    return is_read;
}
