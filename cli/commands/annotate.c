// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind annotate: the hot source lines or instructions.
#include "commands/commands.h"

#include "base/message.h"
#include "select/lookup.h"
#include "reports/assembly_listing.h"
#include "reports/source_listing.h"

#include <stdlib.h>

enum { DEFAULT_CONTEXT = 3, DEFAULT_LINES = 20, DEFAULT_ROUTINES = 3 };

static void set_defaults(Annotation *annotation, bool as_assembly, bool has_function)
{
    if (annotation->limit == OPTION_UNSET)
        annotation->limit = as_assembly ? DEFAULT_ROUTINES : DEFAULT_LINES;
    if (annotation->threshold == OPTION_UNSET && as_assembly)
        annotation->threshold = has_function ? 0 : PERCENT_UNIT / 10;
    if (annotation->threshold == OPTION_UNSET)
        annotation->threshold = PERCENT_UNIT / 2;
}

static int annotate(int argc, char **argv)
{
    Annotation annotation = {
        .context = DEFAULT_CONTEXT, .limit = OPTION_UNSET, .threshold = OPTION_UNSET};
    Hiding hiding = {0};
    const char *events = NULL;
    const char *function = NULL;
    bool as_assembly = false;
    const Option options[] = {
        EVENTS_OPTION(&events),
        {"function", 'f', "NAME", option_text, &function, "only this function's cost"},
        {"asm", 0, NULL, option_flag, &as_assembly, "show instructions; needs --dump-instr=yes"},
        {"context", 'C', "N", option_count, &annotation.context,
         "show N lines around each hot line (default: 3)"},
        {"limit", 'n', "N", option_count, &annotation.limit,
         "at most N hot lines (20), or functions with --asm (3)"},
        {"threshold", 't', "PERCENT", option_percent, &annotation.threshold,
         "the share that makes a line hot (default: 0.5%)"},
        SOURCE_DIRECTORY_OPTION(&annotation.directories),
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        {0},
    };
    annotation.files = options_parse(&annotate_command, options, argc, argv);
    if (as_assembly && hiding.patterns.count > 0)
        options_fail(&annotate_command, "--hide cannot move instructions to their callers");
    set_defaults(&annotation, as_assembly, function != NULL);

    Profile *profile = commands_load(
        annotation.files, LINE_POSITIONS | (as_assembly ? INSTR_POSITIONS : 0), &hiding, function);
    hiding_finish(&hiding);
    if (as_assembly && !(profile->positions_in_all & INSTR_POSITIONS))
        fail("--asm needs the addresses of instructions; profile with --dump-instr=yes");
    if (!as_assembly && !(profile->positions_in_any & LINE_POSITIONS))
        fail("%s has no line numbers; record it with --dump-line=yes", profile->first_path);
    Graph graph = graph_build(profile, CLONES_APART);
    annotation.metrics = events_choose_several(&profile->events, events);
    bool *is_named = function ? lookup_in_graph(function, &graph) : NULL;
    annotation.graph = &graph;
    annotation.is_named = is_named;
    annotation.screen = screen_for(stdout);
    (as_assembly ? assembly_listing_print : source_listing_print)(&annotation);

    free(is_named);
    free(annotation.metrics.items);
    list_free(&annotation.directories);
    graph_free(&graph);
    profile_free(profile);
    return EXIT_SUCCESS;
}

const Command annotate_command = {"annotate", "FILE...",
                                  "Show the hot source lines or instructions",
                                  "--function=parse callgrind.out.1234", annotate};
