// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/light_events.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/runtime/running.h"
#include "tool/runtime/simulators.h"

enum { PROBE_ADDRESS_BITS = 56 };

static const Code *to_count, *to_simulate;

static void count(const Probe *probe, UInt members)
{
    Context *context = light_frames_counting();
    if (!context->key.profile)
        return;
    ULong *counts = context_dynamic_counts(context, probe->block) + probe->first_count;
    for (UInt member = 0; member < members; member++) {
        counts[member]++;
        if (clocks_try_count(probe->events->index[member]))
            continue;
        light_frames_complete();
        running.clock[probe->events->index[member]]++;
        light_frames_start();
    }
}

static void count_first(UWord probe)
{
    count((const Probe *)probe, 1);
}

// Only one register is free, so the number of further probes lies above the first one's address.
static void simulate(UWord packed)
{
    const Probe *first = (const Probe *)(packed & ((1UL << PROBE_ADDRESS_BITS) - 1));
    for (const Probe *probe = first; probe <= first + (packed >> PROBE_ADDRESS_BITS); probe++) {
        simulator.now += TIME_PER_ACCESS;
        UInt misses = hierarchy_access(&simulator.caches, probe_access_kind(probe),
                                       simulator.bases[probe->base] + probe->offset, probe->size,
                                       simulator.now);
        if (misses)
            count(probe, misses);
    }
}

void light_events_init(void)
{
    to_count = gates_emit_caller(count_first);
    to_simulate = gates_emit_caller(simulate);
}

//     mov r10, [r11 + DYNAMIC_SLOT];  test r10, r10;  jz 1f;  inc [r10 + COUNT];  paddq CLOCK, ONE
//     jmp 2f;  1: call C;  2:
void light_events_emit_count(const Probe *probe, Event event)
{
    load(SCRATCH, counter(probe->block->dynamic_slot));
    test(WORD64, SCRATCH);
    Code *if_first = skip_if(EQUAL);
    increment(WORD64, at(SCRATCH, probe->first_count * (Word)sizeof(ULong)));
    clocks_emit_count(event);
    Code *done = skip();
    skip_ends(if_first);
    gates_emit_call(to_count, (UWord)probe);
    skip_ends(done);
}

void light_events_emit_accesses(const Probe *first, const Probe *last)
{
    gates_emit_call(to_simulate, (Addr)first | (UWord)(last - first) << PROBE_ADDRESS_BITS);
}
