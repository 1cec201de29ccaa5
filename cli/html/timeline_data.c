// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/timeline_data.h"

#include "reports/timeline_report.h"

#include <stdlib.h>

static void write_lanes(Json *json, const Layout *layout, bool has_arguments)
{
    const Timeline *timeline = layout->timeline;
    json_open(json, "lanes", '[');
    for (size_t i = 0; i < timeline->threads.count; i++) {
        uint32_t number = layout->lane_order[i];
        const TimedThread *thread = timeline_thread(timeline, number);
        char *title = layout_full_title(layout, number, has_arguments);
        json_open(json, NULL, '{');
        json_string(json, "title", title);
        json_count(json, "work", thread->work);
        json_count(json, "critical", layout->lanes[number].critical);
        json_close(json, '}');
        free(title);
    }
    json_close(json, ']');
}

static void write_calls(Embedding *embedding, const RunFunctions *run, const Layout *layout,
                        const uint32_t *lanes)
{
    const Timeline *timeline = layout->timeline;
    uint32_t *ids = allocate(timeline->functions.count, sizeof *ids); // Plus 1, or 0.
    embedding_open_table(embedding, "calls");
    for (size_t i = 0; i < layout->calls.count; i++) {
        const PlacedCall *call = &layout->calls.items[i];
        uint32_t *id = &ids[call->function];
        if (!*id)
            *id =
                embedding_function(embedding, run, timeline_function(timeline, call->function)) + 1;
        uint64_t before = i > 0 && call[-1].thread == call->thread ? call[-1].start : 0;
        EMBEDDING_PUT(embedding, lanes[call->thread], *id - 1, call->start - before,
                      call->end - call->start, call->length, call->critical);
    }
    embedding_close_table(embedding);
    free(ids);
}

// A stretch whose wait is too short to be shown is joined to the one before.
static void write_stretches(Embedding *embedding, const Layout *layout, const uint32_t *lanes)
{
    const Stretch *all = layout->stretches.all.items;
    embedding_open_table(embedding, "stretches");
    for (size_t thread = 0; thread < layout->timeline->threads.count; thread++) {
        const Numbers *own = &layout->stretches.of_thread[thread];
        for (size_t i = 0; i < own->count;) {
            const Stretch *first = &all[own->items[i]];
            const Stretch *last = first;
            uint64_t critical = first->critical_end - first->own_start;
            for (i++; i < own->count && !layout_shows(layout, &all[own->items[i]]); i++) {
                last = &all[own->items[i]];
                critical += last->critical_end - last->own_start;
            }
            EMBEDDING_PUT(embedding, lanes[thread], first->start,
                          stretch_place(last, last->own_end), first->start + critical, first->wait,
                          first->reason,
                          first->cause.stretch ? lanes[all[first->cause.stretch].thread] + 1 : 0);
        }
    }
    embedding_close_table(embedding);
    json_open(&embedding->json, "reasons", '[');
    for (OrderKind kind = 0; kind < ORDER_KINDS; kind++)
        json_string(&embedding->json, NULL, stretch_reason(kind));
    json_close(&embedding->json, ']');
}

static void write_syscalls(Embedding *embedding, const Layout *layout, const uint32_t *lanes)
{
    Map names = map_new(sizeof(Name), sizeof(Name));
    embedding_open_table(embedding, "syscalls");
    for (size_t i = 0; i < layout->timeline->syscalls.count; i++) {
        const BlockingCall *call = &layout->timeline->syscalls.items[i];
        EMBEDDING_PUT(embedding, lanes[call->thread],
                      layout_place(layout, call->thread, call->time),
                      map_number(&names, &call->name));
    }
    embedding_close_table(embedding);
    json_open(&embedding->json, "syscallNames", '[');
    for (size_t i = 0; i < names.count; i++)
        json_string(&embedding->json, NULL, *(Name *)map_at(&names, i));
    json_close(&embedding->json, ']');
    map_clear(&names);
}

static void write_summary(Json *json, const Layout *layout)
{
    const Timeline *timeline = layout->timeline;
    json_count(json, "work", layout->work);
    json_count(json, "criticalPath", layout->critical_path);
    json_count(json, "threshold", timeline->threshold);
    json_string(json, "caveat", timeline_caveat);
    TimedLock longest = {0};
    for (size_t i = 0; i < timeline->locks.count; i++)
        longest = timeline->locks.items[i].held > longest.held ? timeline->locks.items[i] : longest;
    json_string(json, "lockName", longest.name);
    json_count(json, "lockHeld", longest.held);
    List doubts = timeline_report_doubts(layout);
    json_open(json, "doubts", '[');
    for (size_t i = 0; i < doubts.count; i++)
        json_string(json, NULL, doubts.items[i]);
    json_close(json, ']');
    list_free(&doubts);
}

void timeline_data_write(Embedding *embedding, const RunFunctions *run, const Timeline *timeline,
                         bool has_arguments)
{
    if (timeline->threads.count == 0)
        return;
    Layout layout = layout_build(timeline, NULL);
    uint32_t *lanes = allocate(timeline->threads.count, sizeof *lanes);
    for (uint32_t i = 0; i < timeline->threads.count; i++)
        lanes[layout.lane_order[i]] = i;
    json_open(&embedding->json, "timeline", '{');
    write_summary(&embedding->json, &layout);
    write_lanes(&embedding->json, &layout, has_arguments);
    write_calls(embedding, run, &layout, lanes);
    write_stretches(embedding, &layout, lanes);
    write_syscalls(embedding, &layout, lanes);
    json_close(&embedding->json, '}');
    free(lanes);
    layout_free(&layout);
}
