// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/dynamic_events.h"

static const Event use_events[USE_EVENTS] = {EV_ACCOST1, EV_SPLOSS1, EV_ACCOST2, EV_SPLOSS2};
static EventSet probe_events[PROBE_KINDS];

static UInt groups_asked_for(void)
{
    return (options.cache_sim ? GROUP_CACHES : 0) | (options.simulate_wb ? GROUP_WRITE_BACKS : 0) |
           (options.cacheuse ? GROUP_LINE_USE : 0) | (options.branch_sim ? GROUP_BRANCHES : 0) |
           (options.collect_bus ? GROUP_BUS : 0) | (options.collect_alloc ? GROUP_ALLOCATIONS : 0) |
           (options.collect_heap ? GROUP_PEAK : 0) |
           (options.systime != SYSTIME_OFF ? GROUP_SYSCALLS : 0) |
           (options.systime == SYSTIME_NSEC ? GROUP_SYSCALL_CPU : 0);
}

static void define_access(ProbeKind kind, Event l1_miss, Event ll_miss, Event dirty_miss)
{
    event_set_add_group(&probe_events[kind], (Event[]){l1_miss, ll_miss, dirty_miss}, 3);
    for (UInt i = 0; i < COUNT_OF(use_events); i++)
        event_set_add(&probe_events[kind], use_events[i]);
}

static void define_probe_events(void)
{
    define_access(PROBE_FETCH, EV_I1MR, EV_ILMR, EV_ILDMR);
    define_access(PROBE_READ, EV_D1MR, EV_DLMR, EV_DLDMR);
    define_access(PROBE_WRITE, EV_D1MW, EV_DLMW, EV_DLDMW);
    event_set_add(&probe_events[PROBE_GUARDED_READ], EV_DR);
    event_set_add_set(&probe_events[PROBE_GUARDED_READ], &probe_events[PROBE_READ]);
    event_set_add(&probe_events[PROBE_GUARDED_WRITE], EV_DW);
    event_set_add_set(&probe_events[PROBE_GUARDED_WRITE], &probe_events[PROBE_WRITE]);
    event_set_add(&probe_events[PROBE_BRANCH], EV_BCM);
    event_set_add(&probe_events[PROBE_INDIRECT_BRANCH], EV_BIM);
    event_set_add_group(&probe_events[PROBE_ALLOCATION], (Event[]){EV_ALLOCS, EV_ALLOCBYTES}, 2);
    event_set_add(&probe_events[PROBE_ALLOCATION], EV_PEAKBYTES);
    for (Event event = EV_SYSCOUNT; event <= EV_SYSCPUTIME; event++)
        event_set_add(&probe_events[PROBE_SYSCALL], event);
}

void dynamic_events_init(void)
{
    events_select(groups_asked_for());
    define_probe_events();
}

const EventSet *dynamic_events_of(ProbeKind kind)
{
    return &probe_events[kind];
}
