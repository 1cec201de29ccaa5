// SPDX-License-Identifier: GPL-2.0-or-later
#include "commands/commands.h"

#include "select/lookup.h"
#include "read/reader.h"

#include <stdlib.h>

// So one can ask which of one's own functions lead to malloc.
static void spare(Hiding *hiding, const Profile *profile, const char *function)
{
    Graph graph = graph_build(profile, CLONES_APART);
    Lookup lookup = lookup_new(function);
    lookup_offer_graph(&lookup, &graph);
    bool *is_found = lookup_found_in(&lookup, &graph);
    if (hiding->spared.count == 0)
        hiding->spared = map_new(sizeof(Symbol), sizeof(Symbol));
    for (size_t i = 0; i < graph.functions.count; i++) {
        if (is_found[i])
            map_number(&hiding->spared, &graph_function(&graph, i)->symbol);
    }
    free(is_found);
    lookup_free(&lookup);
    graph_free(&graph);
}

Profile *commands_load(Operands files, unsigned kept, Hiding *hiding, const char *function)
{
    Profile *profile = reader_load(files.items, files.count, kept | visible_needs(hiding));
    if ((kept & NEED_STACKS) == NEED_STACKS && !profile_check_stacks(profile)) {
        profile_free(profile);
        exit(EXIT_TROUBLE);
    }
    if (function && hiding->patterns.count > 0)
        spare(hiding, profile, function);
    return visible_replace(profile, hiding);
}

Benchmarks commands_load_benchmarks(Operands files, Grouping grouping, Hiding *hiding)
{
    Benchmarks benchmarks;
    if (!benchmarks_read(&benchmarks, files.items, files.count, grouping, hiding)) {
        benchmarks_free(&benchmarks);
        exit(EXIT_TROUBLE);
    }
    return benchmarks;
}

Screen commands_screen(Format format)
{
    return format == FORMAT_MARKDOWN ? (Screen){.out = stdout, .is_markdown = true}
                                     : screen_for(stdout);
}

Format commands_choose_format(const Command *command, int format, bool as_json)
{
    if (as_json && format >= FORMAT_MARKDOWN)
        options_fail(command, format == FORMAT_MARKDOWN ? "--json contradicts --format=markdown"
                                                        : "--json contradicts --format");
    return as_json ? FORMAT_JSON : (Format)format;
}
