// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/timeline_report.h"

#include "base/numbers.h"
#include "base/text.h"
#include "names/naming.h"
#include "text/json.h"
#include "text/table.h"

#include <stdlib.h>

const char timeline_caveat[] =
    "Each thread is taken to have a core of its own, and time is counted in instructions.\n"
    "The model cannot see ordering by atomics, spinning, sockets or files, time in the\n"
    "kernel or in I/O, or how real cores would share out a queue of work.";

typedef struct {
    uint64_t weight;
    uint32_t number;
} Ranked;

typedef ARRAY_OF(Ranked) Ranks;

static int compare_ranked(const void *a, const void *b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    int order = compare_counts(second->weight, first->weight);
    return order ? order : compare_counts(first->number, second->number);
}

static Ranks sorted(Ranks ranks)
{
    if (ranks.count > 0)
        qsort(ranks.items, ranks.count, sizeof *ranks.items, compare_ranked);
    return ranks;
}

static Ranks rank_functions(const Layout *layout)
{
    Ranks ranks = {0};
    for (uint32_t i = 0; i < layout->timeline->functions.count; i++) {
        if (layout->functions[i].inclusive > 0)
            APPEND(ranks) = (Ranked){layout->functions[i].self, i};
    }
    return sorted(ranks);
}

static Ranks rank_locks(const Timeline *timeline)
{
    Ranks ranks = {0};
    for (uint32_t i = 0; i < timeline->locks.count; i++)
        APPEND(ranks) = (Ranked){timeline->locks.items[i].held, i};
    return sorted(ranks);
}

static uint64_t waiting_of(const Layout *layout, uint32_t thread)
{
    const Lane *lane = &layout->lanes[thread];
    return lane->end - lane->start - timeline_thread(layout->timeline, thread)->work;
}

static Number ratio(uint64_t work, uint64_t length)
{
    Number number;
    snprintf(number.text, sizeof number.text, "%.2f", length ? (double)work / (double)length : 1);
    return number;
}

static void print_field(const Screen *screen, const char *key, char *value)
{
    screen_field(screen, key, value);
    free(value);
}

static void print_bounds(const Layout *layout, const Ranks *locks, const Screen *screen)
{
    const Timeline *timeline = layout->timeline;
    size_t threads = timeline->threads.count;
    size_t processes = timeline->processes.count;
    print_field(screen, "Work:          ",
                string_format("%s instructions, in %zu thread%s of %zu process%s",
                              number_grouped(layout->work).text, threads, threads == 1 ? "" : "s",
                              processes, processes == 1 ? "" : "es"));
    uint64_t idle = 0;
    for (size_t i = 0; i < threads; i++)
        idle += timeline_thread(timeline, i)->idle;
    if (idle > 0)
        print_field(screen, "Left out:      ",
                    string_format("%s instructions with which OpenMP started teams and waited",
                                  number_grouped(idle).text));
    print_field(screen, "Critical path: ",
                string_format("%s instructions", number_grouped(layout->critical_path).text));
    print_field(screen, "Speed-up:      ",
                string_format("at most %s, on any number of cores",
                              ratio(layout->work, layout->critical_path).text));
    const TimedLock *lock = locks->count ? &timeline->locks.items[locks->items[0].number] : NULL;
    if (lock && lock->held > layout->critical_path)
        print_field(screen, "With mutexes:  ",
                    string_format("at most %s, since one thread at a time holds %s",
                                  ratio(layout->work, lock->held).text, lock->name));
}

static size_t rows_of(size_t count, uint64_t limit)
{
    return limit ? (size_t)smaller(count, limit) : count;
}

static void print_table(Table *table, size_t left_out, const Screen *screen)
{
    fputc('\n', screen->out);
    table_print(table, screen);
    if (left_out > 0)
        fprintf(screen->out, "... and %s more; -n 0 shows all\n", number_grouped(left_out).text);
}

static void print_functions(const Layout *layout, uint64_t limit, const Screen *screen)
{
    Ranks ranks = rank_functions(layout);
    Table table = table_new(CELLS("Self", "%", "Inclusive", "%", "Function on the critical path"));
    size_t rows = rows_of(ranks.count, limit);
    for (size_t i = 0; i < rows; i++) {
        CriticalCost cost = layout->functions[ranks.items[i].number];
        table_add_function(&table,
                           CELLS(number_grouped(cost.self).text,
                                 number_share(cost.self, layout->critical_path).text,
                                 number_grouped(cost.inclusive).text,
                                 number_share(cost.inclusive, layout->critical_path).text),
                           timeline_function(layout->timeline, ranks.items[i].number), STYLE_PLAIN);
    }
    print_table(&table, ranks.count - rows, screen);
    fprintf(screen->out,
            "Inlined calls, and those below %s instructions, count for their caller.\n",
            number_grouped(layout->timeline->threshold).text);
    free(ranks.items);
}

// If not all fit, those with the most work and the most of the path are shown.
static void print_threads(const Layout *layout, uint64_t limit, const Screen *screen)
{
    const Timeline *timeline = layout->timeline;
    Ranks ranks = {0};
    for (uint32_t i = 0; i < timeline->threads.count; i++)
        APPEND(ranks) = (Ranked){timeline_thread(timeline, i)->work + layout->lanes[i].critical, i};
    ranks = sorted(ranks);
    size_t rows = rows_of(ranks.count, limit);
    bool *is_shown = allocate(ranks.count, sizeof *is_shown);
    for (size_t i = 0; i < rows; i++)
        is_shown[ranks.items[i].number] = true;

    Table table = table_new(CELLS("Start", "Work", "Waiting", "Critical", "Thread"));
    for (size_t i = 0; i < ranks.count; i++) {
        uint32_t thread = layout->lane_order[i];
        if (!is_shown[thread])
            continue;
        char *title = layout_full_title(layout, thread, true);
        table_add(&table,
                  CELLS(number_grouped(layout->lanes[thread].start).text,
                        number_grouped(timeline_thread(timeline, thread)->work).text,
                        number_grouped(waiting_of(layout, thread)).text,
                        number_grouped(layout->lanes[thread].critical).text),
                  title, NULL, STYLE_PLAIN);
        free(title);
    }
    print_table(&table, ranks.count - rows, screen);
    free(is_shown);
    free(ranks.items);
}

static void print_locks(const Layout *layout, const Ranks *locks, uint64_t limit,
                        const Screen *screen)
{
    if (locks->count == 0)
        return;
    Table table = table_new(CELLS("Held", "% of work", "Acquisitions", "Mutex"));
    size_t rows = rows_of(locks->count, limit);
    for (size_t i = 0; i < rows; i++) {
        const TimedLock *lock = &layout->timeline->locks.items[locks->items[i].number];
        char *place = layout->timeline->processes.count > 1
                          ? layout_process_title(layout, lock->process, false)
                          : NULL;
        table_add(&table,
                  CELLS(number_grouped(lock->held).text,
                        number_share(lock->held, layout->work).text,
                        number_grouped(lock->acquisitions).text),
                  lock->name, place, STYLE_PLAIN);
        free(place);
    }
    print_table(&table, locks->count - rows, screen);
}

void timeline_report_print(const Layout *layout, uint64_t limit, const Screen *screen)
{
    Ranks locks = rank_locks(layout->timeline);
    print_bounds(layout, &locks, screen);
    print_functions(layout, limit, screen);
    print_threads(layout, limit, screen);
    print_locks(layout, &locks, limit, screen);
    fprintf(screen->out, "\n%s\n", timeline_caveat);
    free(locks.items);
}

static void json_threads(Json *json, const Layout *layout)
{
    const Timeline *timeline = layout->timeline;
    json_open(json, "threads", '[');
    for (size_t i = 0; i < timeline->threads.count; i++) {
        uint32_t number = layout->lane_order[i];
        const TimedThread *thread = timeline_thread(timeline, number);
        const TimedProcess *process = timeline_process(timeline, thread->key.process);
        json_open(json, NULL, '{');
        json_count(json, "process", layout->process_rank[thread->key.process]);
        json_count(json, "pid", process->pid);
        json_string(json, "command", process->command);
        json_count(json, "thread", thread->key.number);
        json_string(json, "name", thread->name);
        json_count(json, "start", layout->lanes[number].start);
        json_count(json, "end", layout->lanes[number].end);
        json_count(json, "work", thread->work);
        json_count(json, "waiting", waiting_of(layout, number));
        json_count(json, "critical", layout->lanes[number].critical);
        json_count(json, "left_out", thread->idle);
        json_string(json, "spins_in",
                    thread->spins_in == NO_INDEX
                        ? NULL
                        : timeline_function(timeline, thread->spins_in)->name);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void json_functions(Json *json, const Layout *layout)
{
    Ranks ranks = rank_functions(layout);
    json_open(json, "functions", '[');
    for (size_t i = 0; i < ranks.count; i++) {
        uint32_t function = ranks.items[i].number;
        json_open(json, NULL, '{');
        json_symbol(json, timeline_function(layout->timeline, function));
        json_count(json, "self", layout->functions[function].self);
        json_count(json, "inclusive", layout->functions[function].inclusive);
        json_close(json, '}');
    }
    json_close(json, ']');
    free(ranks.items);
}

static void json_locks(Json *json, const Layout *layout)
{
    Ranks ranks = rank_locks(layout->timeline);
    json_open(json, "locks", '[');
    for (size_t i = 0; i < ranks.count; i++) {
        const TimedLock *lock = &layout->timeline->locks.items[ranks.items[i].number];
        json_open(json, NULL, '{');
        json_string(json, "name", lock->name);
        json_count(json, "held", lock->held);
        json_count(json, "acquisitions", lock->acquisitions);
        json_count(json, "process", layout->process_rank[lock->process]);
        json_close(json, '}');
    }
    json_close(json, ']');
    free(ranks.items);
}

void timeline_report_json(const Layout *layout, FILE *out)
{
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_count(&json, "work", layout->work);
    json_count(&json, "critical_path", layout->critical_path);
    json_literal(&json, "speed_up", ratio(layout->work, layout->critical_path).text);
    json_count(&json, "threshold", layout->timeline->threshold);
    json_count(&json, "lost_orderings", layout->timeline->lost_orderings);
    json_functions(&json, layout);
    json_threads(&json, layout);
    json_locks(&json, layout);
    json_string(&json, "model", timeline_caveat);
    json_close(&json, '}');
}

List timeline_report_doubts(const Layout *layout)
{
    enum { MOST_NAMED = 5 };
    const Timeline *timeline = layout->timeline;
    List doubts = {0};
    size_t spinners = 0;
    for (size_t i = 0; i < timeline->threads.count; i++) {
        const TimedThread *thread = timeline_thread(timeline, layout->lane_order[i]);
        if (thread->spins_in == NO_INDEX || ++spinners > MOST_NAMED)
            continue;
        const Symbol *function = timeline_function(timeline, thread->spins_in);
        list_take(
            &doubts,
            string_format("thread %u of process %u seems to spin in %s (%s), so its work may be "
                          "too high, and what it waits for is not seen",
                          thread->key.number, layout->process_rank[thread->key.process],
                          naming_show_briefly(function->name), path_tail(function->object, 1)));
    }
    if (spinners > MOST_NAMED)
        list_take(&doubts, string_format("%zu more threads seem to spin", spinners - MOST_NAMED));
    for (size_t i = 1; i < timeline->processes.count; i++) {
        if (timeline_process(timeline, i)->key.run != timeline_process(timeline, 0)->key.run) {
            list_add(&doubts, "these are several runs, which are taken to start together");
            break;
        }
    }
    if (timeline->lost_orderings > 0 && timeline->threads.count > 1)
        list_add(&doubts, "the timeline was too full for the later waits, so the critical path may "
                          "be too short; raise --timeline-calls");
    return doubts;
}

void timeline_report_warn(const Layout *layout)
{
    List doubts = timeline_report_doubts(layout);
    for (size_t i = 0; i < doubts.count; i++)
        message("warning: %s", doubts.items[i]);
    list_free(&doubts);
}
