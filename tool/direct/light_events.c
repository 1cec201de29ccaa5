// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/light_events.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/simulators.h"

enum { PROBE_ADDRESS_BITS = 56 };

enum { LEVELS = 2 }; // at which an access can miss

static const Code *to_count, *to_simulate;
static Tick ticks[PROBE_KINDS][LEVELS]; // by a member of the probe's events

static NEVER_INLINE void count_without_lane(UInt index)
{
    light_frames_complete();
    running.clock[index]++;
    light_frames_start();
}

// Returns NULL if nothing is being collected.
static NEVER_INLINE ULong *first_counts(const Probe *probe)
{
    Context *context = light_frames_counting();
    return context->key.profile ? context_dynamic_counts(context, probe->block) : NULL;
}

ALWAYS_INLINE void count(const Probe *probe, ULong *counts, UInt members)
{
    if (UNLIKELY(!counts) && !(counts = first_counts(probe)))
        return;
    for (UInt member = 0; member < members; member++) {
        const Tick *tick = &ticks[probe->kind][member];
        counts[probe->first_count + member]++;
        if (LIKELY(tick->word))
            *tick->word += tick->one;
        else
            count_without_lane(probe->events->index[member]);
    }
}

static void count_first(UWord probe)
{
    count((const Probe *)probe, NULL, 1);
}

// Only one register is free, so the number of further probes lies above the first one's address.
static void simulate(UWord packed)
{
    const Probe *first = (const Probe *)(packed & ((1UL << PROBE_ADDRESS_BITS) - 1));
    ULong *counts = machine.counters[first->dynamic_slot].dynamic_counts;
    __builtin_prefetch((const void *)((Addr)counts + first->first_count * sizeof *counts), 1);
    for (const Probe *probe = first; probe <= first + (packed >> PROBE_ADDRESS_BITS); probe++) {
        Addr address = simulator.bases[probe->base] + probe->offset;
        simulator.now += TIME_PER_ACCESS;
        UInt misses = hierarchy_access(&simulator.caches, probe_access_kind(probe), address,
                                       probe->size, simulator.now);
        if (misses)
            count(probe, counts, misses);
    }
}

void light_events_init(void)
{
    for (ProbeKind kind = 0; kind < PROBE_KINDS; kind++)
        for (UInt member = 0; member < MIN(dynamic_events_of(kind)->size, LEVELS); member++)
            ticks[kind][member] = clocks_tick(dynamic_events_of(kind)->index[member]);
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
