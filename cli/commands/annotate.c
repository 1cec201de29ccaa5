// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind annotate: the hot source lines or instructions.
#include "commands/commands.h"

#include "base/memory.h"
#include "select/lookup.h"
#include "reports/assembly_listing.h"
#include "reports/source_listing.h"
#include "reports/source_changes.h"
#include "source/definitions.h"

#include <stdlib.h>

enum { DEFAULT_CONTEXT = 3, DEFAULT_LINES = 20, DEFAULT_ROUTINES = 3 };

typedef struct {
    Annotation limits; // What the listings of both profiles share.
    Hiding hiding;
    List directories;
    const char *events;
    const char *function;
    bool as_assembly;
} Settings;

// One profile, and all that its annotation points to.
typedef struct {
    Profile *profile;
    Graph graph;
    CallCosts spent;
    Sources sources;
    bool *is_named;
    Annotation annotation;
} Loaded;

static void set_defaults(Annotation *annotation, bool as_assembly, bool has_function)
{
    if (annotation->limit == OPTION_UNSET)
        annotation->limit = as_assembly ? DEFAULT_ROUTINES : DEFAULT_LINES;
    if (annotation->threshold == OPTION_UNSET && as_assembly)
        annotation->threshold = has_function ? 0 : PERCENT_UNIT / 10;
    if (annotation->threshold == OPTION_UNSET)
        annotation->threshold = PERCENT_UNIT / 2;
    annotation->screen = screen_for(stdout);
}

static void load(Loaded *loaded, Settings *settings, Operands files, Clones clones)
{
    unsigned kept = LINE_POSITIONS | KEEP_STACKS | (settings->as_assembly ? INSTR_POSITIONS : 0);
    Profile *profile = commands_load(files, kept, &settings->hiding, settings->function);
    *loaded = (Loaded){.profile = profile, .annotation = settings->limits};
    if (settings->as_assembly && !(profile->positions_in_all & INSTR_POSITIONS))
        fail("--asm needs the addresses of instructions; profile with --dump-instr=yes");
    if (!settings->as_assembly && !(profile->positions_in_any & LINE_POSITIONS))
        fail("%s has no line numbers; record it with --dump-line=yes", profile->first_path);
    loaded->sources = sources_new(profile, files, &settings->directories);
    definitions_place(profile, &loaded->sources);
    loaded->graph = graph_build(profile, clones);
    loaded->spent = call_costs_measure(&loaded->graph);
    loaded->annotation.graph = &loaded->graph;
    loaded->annotation.spent = &loaded->spent;
    loaded->annotation.sources = &loaded->sources;
}

static void unload(Loaded *loaded)
{
    free(loaded->is_named);
    free(loaded->annotation.metrics.items);
    sources_free(&loaded->sources);
    call_costs_free(&loaded->spent);
    graph_free(&loaded->graph);
    profile_free(loaded->profile);
}

static void annotate_one(Settings *settings, Operands files)
{
    Loaded loaded;
    load(&loaded, settings, files, CLONES_APART);
    hiding_finish(&settings->hiding);
    loaded.annotation.metrics = events_choose_several(&loaded.profile->events, settings->events);
    if (settings->function)
        loaded.is_named = lookup_in_graph(settings->function, &loaded.graph);
    loaded.annotation.is_named = loaded.is_named;
    (settings->as_assembly ? assembly_listing_print : source_listing_print)(&loaded.annotation);
    unload(&loaded);
}

static void choose_in_both(Loaded *old, Loaded *new, const Pair *pairs, size_t count,
                           const char *function)
{
    bool *is_named = allocate(count, sizeof *is_named);
    matching_mark_named(&old->graph, &new->graph, pairs, count, function, is_named);
    old->annotation.is_named = old->is_named = allocate(old->graph.functions.count, sizeof(bool));
    new->annotation.is_named = new->is_named = allocate(new->graph.functions.count, sizeof(bool));
    for (size_t i = 0; i < count; i++) {
        if (pairs[i].old)
            old->is_named[graph_number(&old->graph, pairs[i].old)] = is_named[i];
        if (pairs[i].new)
            new->is_named[graph_number(&new->graph, pairs[i].new)] = is_named[i];
    }
    free(is_named);
}

static void annotate_changes(Settings *settings, Operands base, Operands files)
{
    Loaded old;
    Loaded new;
    load(&old, settings, base, CLONES_JOINED);
    load(&new, settings, files, CLONES_JOINED);
    hiding_finish(&settings->hiding);
    const Events *events[] = {&old.profile->events, &new.profile->events};
    const char *names = settings->events ? settings->events
                                         : events_first_shared(events[0], old.profile->first_path,
                                                               events[1], new.profile->first_path);
    old.annotation.metrics = events_choose_several(events[0], names);
    new.annotation.metrics = events_choose_several(events[1], names);
    size_t count = 0;
    Pair *pairs = matching_pair(&old.graph, &new.graph, &count);
    if (settings->function)
        choose_in_both(&old, &new, pairs, count, settings->function);
    source_changes_print(&old.annotation, &new.annotation, pairs, count);
    free(pairs);
    unload(&old);
    unload(&new);
}

static int annotate(int argc, char **argv)
{
    Settings settings = {
        .limits = {.context = DEFAULT_CONTEXT, .limit = OPTION_UNSET, .threshold = OPTION_UNSET}};
    Annotation *limits = &settings.limits;
    List base = {0};
    const Option options[] = {
        EVENTS_OPTION(&settings.events),
        {"function", 'f', "NAME", option_text, &settings.function, "only this function's cost"},
        BASE_OPTION(&base),
        {"asm", 0, NULL, option_flag, &settings.as_assembly,
         "show instructions; needs --dump-instr=yes"},
        {"context", 'C', "N", option_count, &limits->context,
         "show N lines around each hot line (default: 3)"},
        {"limit", 'n', "N", option_count, &limits->limit,
         "at most N hot lines (20), or functions with --asm (3)"},
        {"threshold", 't', "PERCENT", option_percent, &limits->threshold,
         "the share that makes a line hot (default: 0.5%)"},
        SOURCE_DIRECTORY_OPTION(&settings.directories),
        LABEL_OPTION,
        HIDE_OPTION(&settings.hiding),
        NAMES_OPTION,
        {0},
    };
    Operands files = options_parse(&annotate_command, options, argc, argv);
    if (settings.as_assembly && settings.hiding.patterns.count > 0)
        options_fail(&annotate_command, "--hide cannot move instructions to their callers");
    if (settings.as_assembly && base.count > 0)
        options_fail(&annotate_command, "--base compares lines; 'html --base' shows both listings");
    set_defaults(limits, settings.as_assembly, settings.function != NULL);
    if (base.count > 0)
        annotate_changes(&settings, (Operands){base.items, base.count}, files);
    else
        annotate_one(&settings, files);
    list_free(&settings.directories);
    list_free(&base);
    return EXIT_SUCCESS;
}

const Command annotate_command = {"annotate", "FILE...",
                                  "Show the hot source lines or instructions",
                                  "--function=parse callgrind.out.1234", annotate};
