// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/trace.h"

#include "names/naming.h"
#include "reports/timeline_report.h"
#include "text/json.h"

#include <stdlib.h>

typedef struct {
    Json json;
    const Layout *layout;
    uint64_t *tids; // By thread. Perfetto wants them unique in the whole trace.
} Trace;

static void open_event(Trace *trace, const char *phase, const char *name, uint32_t thread)
{
    const Layout *layout = trace->layout;
    Json *json = &trace->json;
    json_open(json, NULL, '{');
    json_string(json, "ph", phase);
    json_string(json, "name", name);
    json_count(json, "pid",
               layout->process_rank[timeline_thread(layout->timeline, thread)->key.process]);
    json_count(json, "tid", trace->tids[thread]);
}

static void write_name(Trace *trace, const char *kind, uint32_t thread, char *name)
{
    open_event(trace, "M", kind, thread);
    json_open(&trace->json, "args", '{');
    json_string(&trace->json, "name", name);
    json_close(&trace->json, '}');
    json_close(&trace->json, '}');
    free(name);
}

static void write_names(Trace *trace)
{
    const Layout *layout = trace->layout;
    uint32_t last_process = NO_INDEX;
    for (size_t i = 0; i < layout->timeline->threads.count; i++) {
        uint32_t thread = layout->lane_order[i];
        uint32_t process = timeline_thread(layout->timeline, thread)->key.process;
        trace->tids[thread] = i + 1;
        if (process != last_process)
            write_name(trace, "process_name", thread, layout_process_title(layout, process, true));
        write_name(trace, "thread_name", thread, layout_thread_title(layout, thread));
        last_process = process;
    }
}

static void write_call(Trace *trace, const PlacedCall *call)
{
    Json *json = &trace->json;
    const Symbol *function = timeline_function(trace->layout->timeline, call->function);
    open_event(trace, "X", naming_show(function->name), call->thread);
    json_string(json, "cat", "call");
    json_count(json, "ts", call->start);
    json_count(json, "dur", call->end - call->start);
    json_open(json, "args", '{');
    json_count(json, "instructions", call->length);
    json_count(json, "critical", call->critical);
    json_close(json, '}');
    json_close(json, '}');
}

static void write_flow_end(Trace *trace, const Stretch *stretch, bool is_start)
{
    const Stretch *all = trace->layout->stretches.all.items;
    Json *json = &trace->json;
    open_event(trace, is_start ? "s" : "f", stretch_reason(stretch->reason),
               is_start ? all[stretch->cause.stretch].thread : stretch->thread);
    json_string(json, "cat", "order");
    json_count(json, "id", (uint64_t)(stretch - all));
    // A flow binds to the event around it, so it starts within the cause's last instruction.
    json_count(json, "ts", stretch->start - (is_start && stretch->start > 0));
    if (!is_start)
        json_string(json, "bp", "e");
    json_close(json, '}');
}

static void write_wait(Trace *trace, const Stretch *stretch)
{
    Json *json = &trace->json;
    if (stretch->wait > 0) {
        char *name = string_format("(waiting: %s)", stretch_reason(stretch->reason));
        open_event(trace, "X", name, stretch->thread);
        json_string(json, "cat", "wait");
        json_count(json, "ts", stretch->start - stretch->wait);
        json_count(json, "dur", stretch->wait);
        json_close(json, '}');
        free(name);
    }
    write_flow_end(trace, stretch, true);
    write_flow_end(trace, stretch, false);
}

static void write_syscall(Trace *trace, const BlockingCall *call)
{
    Json *json = &trace->json;
    open_event(trace, "i", call->name, call->thread);
    json_string(json, "cat", "syscall");
    json_string(json, "s", "t");
    json_count(json, "ts", layout_place(trace->layout, call->thread, call->time));
    json_close(json, '}');
}

void trace_write(FILE *out, const Layout *layout)
{
    const Timeline *timeline = layout->timeline;
    Trace trace = {{.out = out}, layout, allocate(timeline->threads.count, sizeof(uint64_t))};
    Json *json = &trace.json;
    json_open(json, NULL, '{');
    json_open(json, "traceEvents", '[');
    write_names(&trace);
    for (size_t i = 0; i < layout->calls.count; i++)
        write_call(&trace, &layout->calls.items[i]);
    for (size_t i = 0; i < layout->stretches.all.count; i++) {
        const Stretch *stretch = &layout->stretches.all.items[i];
        if (stretch->cause.stretch && layout_shows(layout, stretch))
            write_wait(&trace, stretch);
    }
    for (size_t i = 0; i < timeline->syscalls.count; i++)
        write_syscall(&trace, &timeline->syscalls.items[i]);
    json_close(json, ']');
    json_open(json, "otherData", '{');
    json_string(json, "unit", "A microsecond stands for one instruction.");
    json_string(json, "model", timeline_caveat);
    json_close(json, '}');
    json_close(json, '}');
    free(trace.tids);
}
