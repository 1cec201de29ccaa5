// SPDX-License-Identifier: GPL-2.0-or-later
// This file and the simulator are compiled to leave the vector registers alone. Anything else must be
// called through gates_call_keeping_vectors().
#include "tool/direct/light_events.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/simulators.h"

enum { PROBE_ADDRESS_BITS = 56 };

enum { LEVELS = 2 }; // at which an access can miss

static const Code *to_count, *to_simulate, *to_simulate_row;
static Tick ticks[PROBE_KINDS][LEVELS]; // by a member of the probe's events

static UWord count_without_lane(UWord index)
{
    light_frames_complete();
    running.clock[index]++;
    light_frames_start();
    return 0;
}

static UWord allocate_counts(UWord probe)
{
    return (UWord)context_dynamic_counts(light_frames_counting(), ((const Probe *)probe)->block);
}

// Returns NULL if nothing is being collected.
static NEVER_INLINE ULong *first_counts(const Probe *probe)
{
    Bool is_collecting = running.top->context->key.profile != NULL;
    return is_collecting ? (ULong *)gates_call_keeping_vectors((UWord)probe, allocate_counts) : NULL;
}

ALWAYS_INLINE void count(const Probe *probe, ULong *counts, UInt member)
{
    const Tick *tick = &ticks[probe->kind][member];
    counts[probe->first_count + member]++;
    if (LIKELY(tick->word))
        *tick->word += tick->one;
    else
        gates_call_keeping_vectors(probe->events->index[member], count_without_lane);
}

static void count_first(UWord probe)
{
    ULong *counts = first_counts((const Probe *)probe);
    if (counts)
        count((const Probe *)probe, counts, 0);
}

static void simulate(UWord closure)
{
    const Probe *probe = (const Probe *)closure;
    Addr address = simulator.bases[probe->base] + probe->offset;
    ULong *counts = machine.counters[probe->dynamic_slot].dynamic_counts;
    UInt misses = hierarchy_access(&simulator.caches, probe_access_kind(probe), address, probe->size,
                                   simulator.now += TIME_PER_ACCESS);
    if (!misses || (UNLIKELY(!counts) && !(counts = first_counts(probe))))
        return;
    count(probe, counts, 0);
    if (misses == LEVELS)
        count(probe, counts, 1);
}

// Only one register is free, so the number of further probes lies above the first one's address.
static void simulate_row(UWord packed)
{
    const Probe *first = (const Probe *)(packed & ((1UL << PROBE_ADDRESS_BITS) - 1));
    for (const Probe *probe = first; probe <= first + (packed >> PROBE_ADDRESS_BITS); probe++)
        simulate((UWord)probe);
}

void light_events_init(void)
{
    for (ProbeKind kind = 0; kind < PROBE_KINDS; kind++)
        for (UInt member = 0; member < MIN(dynamic_events_of(kind)->size, LEVELS); member++)
            ticks[kind][member] = clocks_tick(dynamic_events_of(kind)->index[member]);
    to_count = gates_emit_caller(count_first);
    to_simulate = gates_emit_caller(simulate);
    to_simulate_row = gates_emit_caller(simulate_row);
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
    gates_emit_call(first == last ? to_simulate : to_simulate_row, (Addr)first | (UWord)(last - first) << PROBE_ADDRESS_BITS);
}
