// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind export: a profile for gprof, Graphviz, pprof or a viewer of folded stacks.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "export/dot.h"
#include "export/folded.h"
#include "export/gmon.h"
#include "export/trace.h"
#include "text/json.h"
#include "export/pprof.h"
#include "read/reader.h"

#include <stdlib.h>

enum { FORMAT_UNSET = -1, FORMAT_GMON, FORMAT_DOT, FORMAT_PPROF, FORMAT_FOLDED, FORMAT_TRACE };
enum { DEFAULT_NODE_LIMIT = 100, ARC_THRESHOLD_DIVISOR = 5 };

typedef struct {
    const char *path;
    const char *event;
    const char *object;
    int format;
    uint64_t limit;
    Percent threshold;
    Hiding hiding;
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

static void export_graph(const Settings *settings, const Profile *profile, const Metric *metric)
{
    if (settings->format == FORMAT_GMON && !(profile->positions_in_all & INSTR_POSITIONS))
        fail("gmon.out needs the addresses of instructions; profile with --dump-instr=yes");
    Graph graph = graph_build(profile, CLONES_APART);
    if (settings->format == FORMAT_GMON)
        gmon_export(settings->path, &graph, metric, settings->object);
    else
        export_dot(settings, &graph, metric);
    graph_free(&graph);
}

static void export_pprof(const Settings *settings, const Profile *profile, Metric *metric)
{
    const Events *events = &profile->events;
    Metrics all = json_columns(events, events, events, &(Metrics){metric, 1});
    Output output = output_open(settings->path);
    pprof_write(output.stream, profile, &all, metric->name);
    output_commit(&output);
    free(all.items);
}

typedef struct {
    Hiding *hiding;
    CallTree tree; // With a root for each program.
    bool is_cut;
} Folding;

static void fold_part(const Part *part, Profile *profile, void *data)
{
    Folding *folding = data;
    if (!folding->tree.event_count)
        folding->tree = call_tree_new(profile->events.count);
    if (profile->path_without_stacks || (!folding->is_cut && call_tree_is_cut(&profile->tree))) {
        if (!profile_check_stacks(profile))
            exit(EXIT_TROUBLE);
        folding->is_cut = true;
    }
    Profile *visible =
        visible_needs(folding->hiding) ? visible_copy(profile, folding->hiding) : NULL;
    Symbol program = part_program(part);
    if (!profile_is_empty(profile))
        call_tree_graft(&folding->tree, &program, &(visible ? visible : profile)->tree);
    if (visible)
        profile_free(visible);
    profile_clear(profile);
}

static void export_folded(Settings *settings, Operands files)
{
    Folding folding = {.hiding = &settings->hiding};
    Profile *profile = profile_new(KEEP_STACKS);
    if (!reader_add_files(profile, files.items, files.count, &(PartListener){fold_part, &folding}))
        exit(EXIT_TROUBLE);
    hiding_finish(&settings->hiding);
    size_t programs = 0;
    for (size_t i = 1; i < folding.tree.nodes.count; i++)
        programs += call_tree_node(&folding.tree, i)->key.parent == 0;
    Metric metric = events_choose(&profile->events, settings->event);
    Output output = output_open(settings->path);
    folded_write(output.stream, &folding.tree, &metric, programs > 1);
    output_commit(&output);
    call_tree_clear(&folding.tree);
    profile_free(profile);
}

static void export_trace(Settings *settings, Operands files)
{
    if (settings->event)
        options_fail(&export_command, "a timeline counts instructions, so --event cannot act");
    Timeline timeline;
    Layout layout = commands_lay_out(files, &timeline, &settings->hiding);
    Output output = output_open(settings->path);
    trace_write(output.stream, &layout);
    output_commit(&output);
    layout_free(&layout);
    timeline_free(&timeline);
}

static void check_settings(const Settings *settings)
{
    if (settings->format == FORMAT_UNSET)
        options_fail(&export_command, "expected --format=gmon|dot|pprof|folded|trace-json");
    if (!settings->path)
        options_fail(&export_command, "expected -o OUT");
    if (settings->format != FORMAT_GMON && settings->object)
        options_fail(&export_command, "--object is for --format=gmon");
    if (settings->format != FORMAT_DOT &&
        (settings->limit != OPTION_UNSET || settings->threshold != OPTION_UNSET))
        options_fail(&export_command, "--limit and --threshold are for --format=dot");
    if (settings->format == FORMAT_GMON &&
        (settings->hiding.patterns.count > 0 || naming_style != NAMES_FITTED))
        options_fail(&export_command, "gmon.out holds addresses, so --hide and --names cannot act");
}

static int export(int argc, char **argv)
{
    Settings settings = {.format = FORMAT_UNSET, .limit = OPTION_UNSET, .threshold = OPTION_UNSET};
    const Option options[] = {
        {"format", 0, "gmon|dot|pprof|folded|trace-json", option_choice, &settings.format,
         "for gprof, Graphviz, pprof, inferno or Perfetto"},
        OUTPUT_OPTION(&settings.path),
        EVENT_OPTION(&settings.event),
        HIDE_OPTION(&settings.hiding),
        NAMES_OPTION,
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

    if (settings.format == FORMAT_FOLDED || settings.format == FORMAT_TRACE) {
        (settings.format == FORMAT_FOLDED ? export_folded : export_trace)(&settings, files);
        return EXIT_SUCCESS;
    }
    static const unsigned needs[] = {
        [FORMAT_GMON] = INSTR_POSITIONS, [FORMAT_DOT] = NO_POSITIONS, [FORMAT_PPROF] = NEED_STACKS};
    Profile *profile = commands_load(files, needs[settings.format], &settings.hiding, NULL);
    hiding_finish(&settings.hiding);
    Metric metric = events_choose(&profile->events, settings.event);
    if (needs[settings.format] == NEED_STACKS)
        export_pprof(&settings, profile, &metric);
    else
        export_graph(&settings, profile, &metric);
    profile_free(profile);
    return EXIT_SUCCESS;
}

const Command export_command = {
    "export", "--format=FORMAT -o OUT FILE...",
    "Convert a profile for gprof, Graphviz, pprof, speedscope or Perfetto",
    "--format=dot -o calls.dot callgrind.out.1234", export};
