// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind timeline: the critical path of a run, and what else bounds its speed-up.
#include "commands/commands.h"

#include "read/reader.h"
#include "reports/timeline_report.h"

#include <stdlib.h>

enum { DEFAULT_ROWS = 15 };

Layout commands_lay_out(Operands files, Timeline *timeline, Hiding *hiding)
{
    bool is_read = reader_read_timeline(timeline, files.items, files.count);
    if (is_read && timeline->threads.count == 0)
        message("%s has no timeline; record it with 'arcgrind run --timeline'", files.items[0]);
    if (!is_read || timeline->threads.count == 0) {
        timeline_free(timeline);
        exit(EXIT_TROUBLE);
    }
    bool *is_hidden = allocate(timeline->functions.count, sizeof *is_hidden);
    for (size_t i = 0; i < timeline->functions.count; i++)
        is_hidden[i] = hiding_covers(hiding, timeline_function(timeline, i));
    hiding_finish(hiding);
    Layout layout = layout_build(timeline, is_hidden);
    free(is_hidden);
    timeline_report_warn(&layout);
    return layout;
}

static int show_timeline(int argc, char **argv)
{
    uint64_t limit = OPTION_UNSET;
    bool as_json = false;
    Hiding hiding = {0};
    const Option options[] = {
        {"limit", 'n', "N", option_count, &limit,
         "at most N rows in a table, 0 for all (default: 15)"},
        JSON_OPTION(&as_json),
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        {0},
    };
    Operands files = options_parse(&timeline_command, options, argc, argv);
    if (as_json && limit != OPTION_UNSET)
        options_fail(&timeline_command, "--json has all rows, so --limit cannot act");
    Timeline timeline;
    Layout layout = commands_lay_out(files, &timeline, &hiding);
    Screen screen = screen_for(stdout);
    if (as_json)
        timeline_report_json(&layout, stdout);
    else
        timeline_report_print(&layout, limit == OPTION_UNSET ? DEFAULT_ROWS : limit, &screen);
    layout_free(&layout);
    timeline_free(&timeline);
    return EXIT_SUCCESS;
}

const Command timeline_command = {"timeline", "FILE...",
                                  "Show the critical path, and who waited for whom",
                                  "callgrind.out.1234", show_timeline};
