// SPDX-License-Identifier: GPL-2.0-or-later
// The events that the options ask for, and the counting of those that only a run can tell.
#ifndef ARCGRIND_RUNTIME_DYNAMIC_EVENTS_H
#define ARCGRIND_RUNTIME_DYNAMIC_EVENTS_H

#include "callstack.h"
#include "tool/runtime/running.h"

// An access's events are its reference if it is guarded, then its misses, and last those of
// --cacheuse: access cost and unused bytes, for L1 and then for LL.
enum { USE_EVENTS = 4 };
// A system call's.
enum { SYSCALL_COUNT, SYSCALL_WALL_TIME, SYSCALL_CPU_TIME };
enum { ALLOCATION_COUNT, ALLOCATION_BYTES, ALLOCATION_PEAK };

void dynamic_events_init(void);
const EventSet *dynamic_events_of(ProbeKind kind);

// The one that events are charged to.
ALWAYS_INLINE Context *dynamic_events_context(void)
{
    return frame_counting(running.top);
}

// Lets the host fetch the probe's counts while the simulator works.
ALWAYS_INLINE void dynamic_events_prefetch(const Probe *probe)
{
    const Counter *slots = dynamic_events_context()->counters.slots;
    __builtin_prefetch((const void *)((Addr)slots[probe->block->dynamic_slot].dynamic_counts +
                                      probe->first_count * sizeof(ULong)),
                       1);
}

// Adds to one member of the probe's event set, in the running context and on the clock.
ALWAYS_INLINE void dynamic_events_add(const Probe *probe, UInt member, ULong amount)
{
    Context *context = dynamic_events_context();
    if (!context->key.profile)
        return;
    context_dynamic_counts(context, probe->block)[probe->first_count + member] += amount;
    running.clock[probe->events->index[member]] += amount;
}

#endif
