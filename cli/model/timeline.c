// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/timeline.h"

#include <stdlib.h>

Timeline timeline_new(void)
{
    return (Timeline){.processes = map_new(sizeof(ProcessKey), sizeof(TimedProcess)),
                      .threads = map_new(sizeof(ThreadKey), sizeof(TimedThread)),
                      .functions = map_new(sizeof(Symbol), sizeof(Symbol))};
}

void timeline_free(Timeline *timeline)
{
    map_clear(&timeline->processes);
    map_clear(&timeline->threads);
    map_clear(&timeline->functions);
    free(timeline->images.items);
    free(timeline->orderings.items);
    free(timeline->calls.items);
    free(timeline->syscalls.items);
    free(timeline->locks.items);
}

static void drop_short_calls(Timeline *timeline)
{
    size_t kept = 0;
    for (size_t i = 0; i < timeline->calls.count; i++) {
        if (timeline->calls.items[i].length >= timeline->threshold)
            timeline->calls.items[kept++] = timeline->calls.items[i];
    }
    timeline->calls.count = kept;
}

void timeline_add_call(Timeline *timeline, TimedCall call)
{
    if (call.length < timeline->threshold)
        return;
    APPEND(timeline->calls) = call;
    if (timeline->calls.count <= timeline->most_calls)
        return;
    while (timeline->calls.count > timeline->most_calls * 3 / 4) {
        timeline->threshold += (timeline->threshold + 2) / 2;
        drop_short_calls(timeline);
    }
}
