// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind trend: each benchmark across many profiles, and the steps that it took.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "html/trend_page.h"
#include "reports/trend_table.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_CAUSES = 5 };

static int show_trend(int argc, char **argv)
{
    Hiding hiding = {0};
    Trend trend = {.threshold = PERCENT_UNIT, .most_causes = DEFAULT_CAUSES, .hiding = &hiding};
    const char *html = NULL;
    bool as_json = false;
    const Option options[] = {
        EVENT_OPTION(&trend.event),
        {"threshold", 't', "PERCENT", option_percent, &trend.threshold,
         "a larger change is a step (default: 1%)"},
        {"limit", 'n', "N", option_count, &trend.most_causes,
         "at most N functions for a step, 0 for all (default: 5)"},
        {"html", 0, "OUT", option_text, &html, "also draw the plots in one page"},
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        JSON_OPTION(&as_json),
        {0},
    };
    Operands files = options_parse(&trend_command, options, argc, argv);
    bool prints_page = html && strcmp(html, "-") == 0;
    if (prints_page && as_json)
        options_fail(&trend_command, "--json and --html=- would both use standard output");
    if (html)
        output_check_apart(html, files.items);

    bool is_read = trend_read(&trend, files.items, files.count);
    hiding_finish(&hiding);
    if (is_read && html)
        trend_page_write(html, &trend);
    Screen screen = screen_for(stdout);
    if (is_read && as_json)
        trend_table_print_json(&trend);
    else if (is_read && !prints_page)
        trend_table_print(&trend, &screen);
    trend_free(&trend);
    return is_read ? EXIT_SUCCESS : EXIT_TROUBLE;
}

const Command trend_command = {"trend", "FILE...",
                               "Follow each benchmark across revisions, and explain its steps",
                               "--html=trend.html history/*.out", show_trend};
