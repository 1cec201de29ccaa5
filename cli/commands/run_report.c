// SPDX-License-Identifier: GPL-2.0-or-later
// The report that `arcgrind run` and `arcgrind cargo` end with.
#include "commands/run.h"

#include "base/memory.h"
#include "gate/evidence.h"
#include "read/reader.h"
#include "reports/advice.h"
#include "reports/benchmark_table.h"
#include "reports/other_events.h"
#include "reports/ranking.h"
#include "text/estimates.h"

#include <stdlib.h>

// With the heading, the report fits a terminal of 24 lines. A log is cut to a readable width.
enum { REPORT_ROWS = 15, LOG_WIDTH = 120, LOG_WIDTH_PER_RATE = 10 };

// Less would be shown as 0.0%, and is mostly the work of the dynamic loader.
#define LEAST_SHARE (PERCENT_UNIT / 20)

static void print_top_functions(const Profile *profile, const Metrics *metrics,
                                const MissRates *rates, const Screen *screen)
{
    Graph graph = graph_build(profile, CLONES_APART);
    Ranking ranking = ranking_build(&graph, metrics->items,
                                    &(Selection){.limit = REPORT_ROWS, .threshold = LEAST_SHARE});
    if (ranking_print_entries(&ranking, ranking.entries, ranking.count, metrics, rates, screen))
        fputs(ESTIMATES_LEGEND, stderr);
    other_events_print(&graph, screen);
    free(ranking.entries);
    graph_free(&graph);
}

// The table is of the benchmarks, unless those are NULL.
static void print_report(const Profile *profile, const Benchmarks *benchmarks, const List *files,
                         const char *name, const char *flame, const char *html)
{
    Screen screen = screen_for(stderr);
    Metrics metrics = benchmarks ? other_events_with_first(&profile->events)
                                 : events_choose_several(&profile->events, NULL);
    MissRates rates = misses_find(&profile->events);
    screen.width = screen.width ? screen.width : LOG_WIDTH + rates.count * LOG_WIDTH_PER_RATE;
    char *several = string_format("%s (%zu files)", name, files->count);

    fputc('\n', stderr);
    ranking_print_heading(profile, &metrics, &rates, &screen);
    Screen whole_paths = {.out = stderr};
    screen_field(&whole_paths, "Profile:", files->count == 1 ? name : several);
    if (flame)
        screen_field(&whole_paths, "Flame:", flame);
    if (html)
        screen_field(&whole_paths, "Page:", html);
    if (benchmarks)
        benchmark_table_print(benchmarks, &metrics, &screen);
    else
        print_top_functions(profile, &metrics, &rates, &screen);
    free(several);
    free(rates.items);
    free(metrics.items);
}

bool run_report(RunSettings *settings, const List *files, char *name, const char *flame,
                const char *html)
{
    Benchmarks benchmarks;
    Profile *profile = profile_new(visible_needs(&settings->hiding));
    bool has_benchmarks = settings->has_benchmarks;
    bool is_read =
        (!has_benchmarks || benchmarks_read(&benchmarks, &name, 1, GROUP_BY_LABEL, NULL)) &&
        (settings->skips_report || reader_add_file(profile, name, NULL));
    if (is_read && has_benchmarks)
        evidence_warn_of_benchmarks(&benchmarks);
    if (is_read && !settings->skips_report) {
        bool has_timeline = profile->has_timeline;
        char *advice = advice_for(profile, settings->is_script);
        profile = visible_replace(profile, &settings->hiding);
        print_report(profile, has_benchmarks ? &benchmarks : NULL, files, name, flame, html);
        if (has_timeline)
            fputs("'arcgrind timeline' shows this profile's critical path.\n", stderr);
        if (advice) {
            screen_write(&(Screen){.out = stderr}, STYLE_PLAIN, advice);
            fputc('\n', stderr);
        }
        free(advice);
    }
    if (has_benchmarks)
        benchmarks_free(&benchmarks);
    profile_free(profile);
    return is_read;
}
