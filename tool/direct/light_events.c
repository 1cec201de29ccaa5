// SPDX-License-Identifier: GPL-2.0-or-later
// This file and the simulator are compiled to leave the vector registers alone. Anything else must
// be called through gates_call_keeping_vectors().
#include "tool/direct/light_events.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/light_frames.h"
#include "tool/direct/heap_log.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/simulators.h"

// What C needs of a probe, apart from its block's slot. It comes with the call, since in a large
// program the host's caches seldom have the probe.
typedef union {
    struct {
        UInt first_count : 10, dynamic_size : 10, size : 12;
    };
    UInt packed;
} Facts;

enum { LEVELS = 2 }; // at which an access can miss
enum { HALF_BITS = 31 };

// What an access adds to the clocks.
typedef struct {
    ULong words[MOST_CLOCK_WORDS];
} Ticks;

static const Code *callers[PROBE_KINDS], *straddling_fetch_caller;
// With --collect-data, the address of the probe that calls. No register is free to store it whole.
static UInt probe_halves[2];
static Ticks ticks[PROBE_KINDS][1 + LEVELS]; // by the levels that it has missed
// The index of the last level's event if that has no lane, and otherwise 0.
static UInt without_lane[PROBE_KINDS];

static UWord count_without_lane(UWord index)
{
    light_frames_complete();
    running.clock[index]++;
    light_frames_start();
    return 0;
}

static UWord allocate_counts(UWord slot_and_size)
{
    return (UWord)context_counts_in_slot(light_frames_counting(), slot_and_size >> 32,
                                         (UInt)slot_and_size);
}

// Returns NULL if nothing is being collected.
static NEVER_INLINE ULong *first_counts(UInt slot, Facts facts)
{
    if (!running.top->context->key.profile)
        return NULL;
    return (ULong *)gates_call_keeping_vectors((UWord)slot << 32 | facts.dynamic_size,
                                               allocate_counts);
}

static const ULong *count_first(UWord kind, UInt slot, UInt packed, ULong now UNUSED)
{
    Facts facts = {.packed = packed};
    ULong *counts = first_counts(slot, facts);
    if (counts)
        counts[facts.first_count]++;
    return ticks[kind][counts != NULL].words;
}

ALWAYS_INLINE void log_misses(UInt misses, Addr address)
{
    const Probe *probe = (const Probe *)((Addr)probe_halves[1] << HALF_BITS | probe_halves[0]);
    heap_log_add(
        (HeapLogEntry){misses, address, .probe = probe, .shortcut = machine.top->shortcut});
}

// `counts` are the probe's own.
ALWAYS_INLINE const ULong *count(ProbeKind kind, ULong *counts, UInt misses)
{
    counts[0]++;
    if (LIKELY(misses < LEVELS))
        return ticks[kind][1].words;
    counts[1]++;
    if (UNLIKELY(without_lane[kind]))
        gates_call_keeping_vectors(without_lane[kind], count_without_lane);
    return ticks[kind][LEVELS].words;
}

static NEVER_INLINE const ULong *simulate_any(Addr address, UInt slot, Facts facts, ULong now,
                                              ProbeKind kind)
{
    ULong *counts = machine.counters[slot].dynamic_counts;
    __builtin_prefetch((const void *)((Addr)counts + facts.first_count * sizeof *counts), 1);
    UInt misses = hierarchy_access_unusually(
        &simulator.caches, probe_access_kind(&(Probe){.kind = kind}), address, facts.size, now);
    if (!misses || (UNLIKELY(!counts) && !(counts = first_counts(slot, facts))))
        return ticks[kind][0].words;
    if (options.collect_data && kind != PROBE_FETCH)
        log_misses(misses, address);
    return count(kind, counts + facts.first_count, misses);
}

// A plain miss calls nothing until its end, and so has few registers to save.
ALWAYS_INLINE const ULong *simulate(ProbeKind kind, Addr address, UInt slot, Facts facts, ULong now,
                                    Bool logs)
{
    Hierarchy *caches = &simulator.caches;
    AccessKind access = probe_access_kind(&(Probe){.kind = kind});
    ULong *counts = machine.counters[slot].dynamic_counts;
    if (UNLIKELY(!counts || !hierarchy_misses_plainly(caches, access, address, facts.size)))
        return simulate_any(address, slot, facts, now, kind);
    UInt misses = hierarchy_miss(caches, access, address, now);
    if (logs)
        log_misses(misses, address);
    return count(kind, counts + facts.first_count, misses);
}

// Of an instruction that reaches from the line that was fetched last into the next.
static const ULong *simulate_straddling_fetch(UWord address, UInt slot, UInt packed, ULong now)
{
    Hierarchy *caches = &simulator.caches;
    Facts facts = {.packed = packed};
    ULong *counts = machine.counters[slot].dynamic_counts;
    if (UNLIKELY(!counts || !hierarchy_runs_into_miss(caches, address, now)))
        return simulate_any(address, slot, facts, now, PROBE_FETCH);
    return count(PROBE_FETCH, counts + facts.first_count,
                 hierarchy_miss_next_line(caches, address, now));
}

#define DEFINE_SIMULATION(name, kind, logs)                                                        \
    static const ULong *name(UWord address, UInt slot, UInt facts, ULong now)                      \
    {                                                                                              \
        return simulate(kind, address, slot, (Facts){.packed = facts}, now, logs);                 \
    }

DEFINE_SIMULATION(simulate_fetch, PROBE_FETCH, False)
DEFINE_SIMULATION(simulate_read, PROBE_READ, False)
DEFINE_SIMULATION(simulate_write, PROBE_WRITE, False)
DEFINE_SIMULATION(simulate_logged_read, PROBE_READ, True)
DEFINE_SIMULATION(simulate_logged_write, PROBE_WRITE, True)

// A first level's events always have a lane.
static void prepare_ticks(ProbeKind kind)
{
    for (UInt level = 0; level < MIN(dynamic_events_of(kind)->size, LEVELS); level++) {
        ticks[kind][level + 1] = ticks[kind][level];
        UInt index = dynamic_events_of(kind)->index[level];
        without_lane[kind] = clocks_add_one(ticks[kind][level + 1].words, index) ? 0 : index;
    }
}

void light_events_init(void)
{
    for (ProbeKind kind = 0; kind < PROBE_KINDS; kind++)
        prepare_ticks(kind);
    callers[PROBE_FETCH] = gates_emit_counting_caller(simulate_fetch);
    straddling_fetch_caller = gates_emit_counting_caller(simulate_straddling_fetch);
    callers[PROBE_READ] =
        gates_emit_counting_caller(options.collect_data ? simulate_logged_read : simulate_read);
    callers[PROBE_WRITE] =
        gates_emit_counting_caller(options.collect_data ? simulate_logged_write : simulate_write);
    callers[PROBE_BRANCH] = callers[PROBE_INDIRECT_BRANCH] =
        gates_emit_counting_caller(count_first);
}

static const Code *caller_for(const Probe *probe)
{
    Bool straddles =
        probe->kind == PROBE_FETCH && simulators_code_line(probe->offset) !=
                                          simulators_code_line(probe->offset + probe->size - 1);
    return straddles ? straddling_fetch_caller : callers[probe->kind];
}

static void emit_call(const Probe *probe)
{
    Facts facts = {{probe->first_count, probe->block->dynamic_size, probe->size}};
    tl_assert(facts.dynamic_size == probe->block->dynamic_size && facts.size == probe->size);
    if (options.collect_data && probe_is_data(probe)) {
        store_constant(WORD32, variable(&probe_halves[0]), (Addr)probe % (1UL << HALF_BITS));
        store_constant(WORD32, variable(&probe_halves[1]), (Addr)probe >> HALF_BITS);
    }
    gates_emit_call(caller_for(probe), probe->block->dynamic_slot, facts.packed);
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
    load_constant(R10, probe->kind);
    emit_call(probe);
    skip_ends(done);
}

void light_events_emit_access(const Probe *probe)
{
    emit_call(probe);
}
