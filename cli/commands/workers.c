// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind workers: the load on each thread or process.
#include "commands/commands.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "model/graph.h"
#include "read/reader.h"
#include "select/lookup.h"
#include "text/estimates.h"
#include "text/json.h"
#include "text/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BY_THREAD, BY_PROCESS };
enum { COST, CALLS, FIGURES };
enum { MINIMUM, MEAN, MAXIMUM, SPREAD, SUM, STATISTICS };

// Processes on different hosts can share a pid. They show as the same part arriving again.
typedef struct {
    uint64_t pid;
    uint64_t namesake;
    uint64_t thread;
} WorkerKey;

typedef struct {
    WorkerKey key;
    const char *path; // Of its first file.
    Name command;     // The last that it ran, or NULL.
    uint64_t last_part;
    Name thread_name;
    bool has_data;
    bool has_estimate; // Of calls.
    uint64_t total;
    uint64_t figures[FIGURES];
} Worker;

typedef struct {
    uint64_t pid, thread, number;
} PartKey;

typedef struct {
    PartKey key;
    uint64_t arrivals;
} PartCount;

// What one worker spent in a function that may be the one asked for. Only the last file shows
// whether another name fits more closely.
typedef struct {
    size_t worker;
    Name function;
} ShareKey;

typedef struct {
    ShareKey key;
    uint64_t cost;
    Calls calls;
} Share;

typedef struct {
    const char *event;
    const char *function;
    int unit;
    Map workers;
    Map parts;
    Lookup lookup;
    Map shares;
    Hiding hiding;
} Survey;

// Over the workers that have data. The mean is rounded to the nearest count.
typedef struct {
    size_t present;
    bool has_estimate;
    uint64_t values[STATISTICS][FIGURES];
} Statistics;

static const char *const statistic_names[STATISTICS] = {"minimum", "mean", "maximum", "spread",
                                                        "sum"};

static Worker *worker_of(Survey *survey, const Part *part)
{
    PartCount *count = map_get(&survey->parts, &(PartKey){part->pid, part->thread, part->number});
    WorkerKey key = {part->pid, count->arrivals++, survey->unit == BY_THREAD ? part->thread : 0};
    Worker *worker = map_get(&survey->workers, &key);
    if (!worker->path)
        worker->path = part->path;
    if (part->number >= worker->last_part) {
        worker->last_part = part->number;
        worker->command = part->command;
    }
    if (part->thread_name && survey->unit == BY_THREAD)
        worker->thread_name = part->thread_name;
    return worker;
}

// Each part is boiled down as it arrives, so a thousand ranks take no more memory than one.
static void survey_part(const Part *part, Profile *profile, void *data)
{
    Survey *survey = data;
    Worker *worker = worker_of(survey, part);
    WorkerKey key = worker->key;
    Metric metric = events_choose(&profile->events, survey->event);
    Profile *visible =
        survey->hiding.patterns.count ? visible_copy(profile, &survey->hiding) : NULL;
    Graph graph = graph_build(visible ? visible : profile, CLONES_JOINED);
    worker->total = saturating_add(worker->total, metric_value(&metric, profile->totals));
    for (size_t i = 0; i < graph.functions.count; i++) {
        const Function *function = graph_function(&graph, i);
        Name name = survey->function ? function->symbol.name : NULL;
        if (name && !lookup_offer(&survey->lookup, name, function))
            continue;
        Share *share =
            map_get(&survey->shares, &(ShareKey){map_number(&survey->workers, &key), name});
        calls_add(&share->calls, function->calls);
        share->cost = saturating_add(share->cost, metric_value(&metric, function->inclusive));
    }
    graph_free(&graph);
    if (visible)
        profile_free(visible);
    profile_clear(profile);
}

// A process that was killed leaves an empty file: that is a worker without data.
static FileOutcome take_empty(Lines *lines, const char *first_line, void *data)
{
    if (first_line || lines->number > 0 || lines->failed)
        return FILE_LEFT;
    worker_of(data, &(Part){.path = lines->path});
    lines_close(lines);
    return FILE_READ;
}

static void add_up_shares(Survey *survey)
{
    for (size_t i = 0; i < survey->shares.count; i++) {
        const Share *share = map_at(&survey->shares, i);
        if (survey->function && !lookup_has_found(&survey->lookup, share->key.function))
            continue;
        Worker *worker = map_at(&survey->workers, share->key.worker);
        uint64_t cost = smaller(saturating_add(worker->figures[COST], share->cost), worker->total);
        worker->has_data = true;
        worker->has_estimate |= share->calls.is_estimate;
        worker->figures[COST] = survey->function ? cost : worker->total;
        worker->figures[CALLS] = saturating_add(worker->figures[CALLS], share->calls.count);
    }
}

static Statistics summarise(const Map *workers)
{
    Statistics result = {.values[MINIMUM] = {UINT64_MAX, UINT64_MAX}};
    uint64_t(*values)[FIGURES] = result.values;
    for (size_t i = 0; i < workers->count; i++) {
        const Worker *worker = map_at(workers, i);
        result.present += worker->has_data;
        result.has_estimate |= worker->has_estimate;
        for (int f = 0; worker->has_data && f < FIGURES; f++) {
            values[MINIMUM][f] = smaller(values[MINIMUM][f], worker->figures[f]);
            values[MAXIMUM][f] = larger(values[MAXIMUM][f], worker->figures[f]);
            values[SUM][f] = saturating_add(values[SUM][f], worker->figures[f]);
        }
    }
    for (int f = 0; result.present > 0 && f < FIGURES; f++) {
        values[SPREAD][f] = values[MAXIMUM][f] - values[MINIMUM][f];
        values[MEAN][f] = values[SUM][f] / result.present +
                          (2 * (values[SUM][f] % result.present) >= result.present);
    }
    return result;
}

static int compare_workers(const void *left, const void *right)
{
    const WorkerKey *a = left;
    const WorkerKey *b = right;
    int order = compare_counts(a->pid, b->pid);
    if (order == 0)
        order = compare_counts(a->namesake, b->namesake);
    return order ? order : compare_counts(a->thread, b->thread);
}

static char *caption_of(const Worker *worker)
{
    char *caption = NULL;
    size_t length = 0;
    FILE *out = string_stream(&caption, &length);
    if (worker->key.pid)
        fprintf(out, "pid %" PRIu64, worker->key.pid);
    else
        fputs("pid ?", out);
    if (worker->key.thread)
        fprintf(out, " thread %" PRIu64, worker->key.thread);
    if (worker->thread_name)
        fprintf(out, " \"%s\"", worker->thread_name);
    if (worker->command)
        fprintf(out, ": %s", worker->command);
    fclose(out);
    return caption;
}

static void add_row(Table *table, const uint64_t *figures, bool has_estimate, uint64_t sum,
                    const char *caption, const char *place)
{
    if (figures)
        table_add(table,
                  CELLS(number_grouped(figures[COST]).text, number_share(figures[COST], sum).text,
                        estimates_calls((Calls){figures[CALLS], has_estimate}).text),
                  caption, place, STYLE_PLAIN);
    else
        table_add(table, CELLS("absent", "", "absent"), caption, place, STYLE_DIM);
}

static void print_text(const Survey *survey, Name event, const uint32_t *order,
                       const Statistics *statistics)
{
    Screen screen = screen_for(stdout);
    uint64_t sum = statistics->values[SUM][COST];
    Table table = table_new(CELLS(event, "%", "Calls", "Worker"));
    for (size_t i = 0; i < survey->workers.count; i++) {
        const Worker *worker = map_at(&survey->workers, order[i]);
        char *caption = caption_of(worker);
        add_row(&table, worker->has_data ? worker->figures : NULL, worker->has_estimate, sum,
                caption, worker->path);
        free(caption);
    }
    table_add(&table, CELLS("", "", ""), "", NULL, STYLE_PLAIN);
    for (int i = 0; i < STATISTICS; i++)
        add_row(&table, statistics->values[i], statistics->has_estimate, sum, statistic_names[i],
                NULL);
    screen_field(&screen, "Cost of:", survey->function ? survey->function : "the whole run");
    printf("Workers: %zu, of which %zu absent\n\n", survey->workers.count,
           survey->workers.count - statistics->present);
    table_print(&table, &screen);
    if (statistics->has_estimate)
        fputs("\n" ESTIMATES_LEGEND, stdout);
}

static void write_count_or_null(Json *json, const char *key, uint64_t count, bool is_known)
{
    if (is_known)
        json_count(json, key, count);
    else
        json_string(json, key, NULL);
}

static void print_json(const Survey *survey, Name event, const uint32_t *order,
                       const Statistics *statistics)
{
    static const char *const figure_names[FIGURES] = {"cost", "calls"};
    Json json = {.out = stdout};
    json_open(&json, NULL, '{');
    json_string(&json, "event", event);
    json_string(&json, "function", survey->function);
    json_open(&json, "workers", '[');
    for (size_t i = 0; i < survey->workers.count; i++) {
        const Worker *worker = map_at(&survey->workers, order[i]);
        json_open(&json, NULL, '{');
        write_count_or_null(&json, "pid", worker->key.pid, worker->key.pid != 0);
        write_count_or_null(&json, "thread", worker->key.thread, worker->key.thread != 0);
        json_string(&json, "name", worker->thread_name);
        json_string(&json, "command", worker->command);
        json_string(&json, "file", worker->path);
        for (int f = 0; f < FIGURES; f++)
            write_count_or_null(&json, figure_names[f], worker->figures[f], worker->has_data);
        json_mark_estimate(&json, worker->has_estimate);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    for (int f = 0; f < FIGURES; f++) {
        json_open(&json, figure_names[f], '{');
        for (int i = 0; i < STATISTICS; i++)
            json_count(&json, statistic_names[i], statistics->values[i][f]);
        json_close(&json, '}');
    }
    json_mark_estimate(&json, statistics->has_estimate);
    json_close(&json, '}');
}

static int workers(int argc, char **argv)
{
    Survey survey = {
        .workers = map_new(sizeof(WorkerKey), sizeof(Worker)),
        .parts = map_new(sizeof(PartKey), sizeof(PartCount)),
        .shares = map_new(sizeof(ShareKey), sizeof(Share)),
    };
    bool as_json = false;
    const Option options[] = {
        EVENT_OPTION(&survey.event),
        {"function", 'f', "NAME", option_text, &survey.function,
         "the inclusive cost and calls of this function"},
        {"by", 0, "thread|process", option_choice, &survey.unit,
         "what counts as one worker (default: thread)"},
        HIDE_OPTION(&survey.hiding),
        JSON_OPTION(&as_json),
        {0},
    };
    Operands files = options_parse(&workers_command, options, argc, argv);

    Profile *profile = profile_new(visible_needs(&survey.hiding));
    survey.lookup = lookup_new(survey.function ? survey.function : "");
    if (!reader_add_mixed_files(profile, files.items, files.count,
                                &(PartListener){survey_part, &survey}, take_empty))
        exit(EXIT_TROUBLE);
    hiding_finish(&survey.hiding);
    if (survey.function && !lookup_conclude(&survey.lookup)) {
        message("no function matches '%s'", survey.function);
        lookup_fail(&survey.lookup);
    }
    add_up_shares(&survey);
    Statistics statistics = summarise(&survey.workers);
    if (statistics.present == 0)
        fail("no worker has any data");
    uint32_t *order = map_sorted(&survey.workers, compare_workers);
    Name event = events_choose(&profile->events, survey.event).name;
    (as_json ? print_json : print_text)(&survey, event, order, &statistics);

    free(order);
    profile_free(profile);
    map_clear(&survey.workers);
    map_clear(&survey.parts);
    map_clear(&survey.shares);
    lookup_free(&survey.lookup);
    return EXIT_SUCCESS;
}

const Command workers_command = {"workers", "FILE...", "Show the load on each thread or process",
                                 "--function=solve callgrind.out.1234-*", workers};
