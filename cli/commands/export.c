// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind export: a profile for gprof or Graphviz.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "profile/reader.h"
#include "view/dot.h"
#include "view/gmon.h"

#include <stdlib.h>

enum { FORMAT_UNSET = -1, FORMAT_GMON, FORMAT_DOT };
enum { DEFAULT_NODE_LIMIT = 100, ARC_THRESHOLD_DIVISOR = 5 };

typedef struct {
    const char *path;
    const char *event;
    const char *object;
    int format;
    uint64_t limit;
    Percent threshold;
} Settings;

static void export_dot(const Settings *settings, const Graph *graph, const Metric *metric)
{
    Selection selection = {
        .order = SORT_INCLUSIVE,
        .limit = settings->limit == OPTION_UNSET ? DEFAULT_NODE_LIMIT : settings->limit,
        .threshold = settings->threshold == OPTION_UNSET ? PERCENT_UNIT : settings->threshold,
    };
    Ranking ranking = ranking_build(graph, metric, &selection);
    Output output = output_open(settings->path);
    dot_write(output.stream, &ranking, selection.threshold / ARC_THRESHOLD_DIVISOR);
    output_commit(&output);
    free(ranking.entries);
}

static void check_settings(const Settings *settings)
{
    if (settings->format == FORMAT_UNSET)
        options_fail(&export_command, "expected --format=gmon or --format=dot");
    if (!settings->path)
        options_fail(&export_command, "expected -o OUT");
    if (settings->format == FORMAT_DOT && settings->object)
        options_fail(&export_command, "--object is for --format=gmon");
    if (settings->format == FORMAT_GMON &&
        (settings->limit != OPTION_UNSET || settings->threshold != OPTION_UNSET))
        options_fail(&export_command, "--limit and --threshold are for --format=dot");
}

static int export(int argc, char **argv)
{
    Settings settings = {.format = FORMAT_UNSET, .limit = OPTION_UNSET, .threshold = OPTION_UNSET};
    const Option options[] = {
        {"format", 0, "gmon|dot", option_choice, &settings.format, "for gprof or for Graphviz"},
        OUTPUT_OPTION(&settings.path),
        EVENT_OPTION(&settings.event),
        {"object", 0, "NAME", option_text, &settings.object,
         "gmon: the object to write (default: the program)"},
        {"threshold", 't', "PERCENT", option_percent, &settings.threshold,
         "dot: leave out functions below this (default: 1%)"},
        {"limit", 'n', "N", option_count, &settings.limit,
         "dot: at most N functions, 0 for all (default: 100)"},
        {0},
    };
    Operands files = options_parse(&export_command, options, argc, argv);
    check_settings(&settings);
    output_check_apart(settings.path, files.items);

    bool is_gmon = settings.format == FORMAT_GMON;
    Profile *profile =
        reader_load(files.items, files.count, is_gmon ? INSTR_POSITIONS : NO_POSITIONS);
    if (is_gmon && !(profile->positions_in_all & INSTR_POSITIONS))
        fail("gmon.out needs the addresses of instructions; profile with --dump-instr=yes");
    Metric metric = events_choose(&profile->events, settings.event);
    Graph graph = graph_build(profile, CLONES_APART);
    if (is_gmon)
        gmon_export(settings.path, &graph, &metric, settings.object);
    else
        export_dot(&settings, &graph, &metric);
    graph_free(&graph);
    profile_free(profile);
    return EXIT_SUCCESS;
}

const Command export_command = {"export", "--format=gmon|dot -o OUT FILE...",
                                "Convert a profile for gprof or Graphviz",
                                "--format=dot -o calls.dot callgrind.out.1234", export};
