// SPDX-License-Identifier: GPL-2.0-or-later
#include "simulators.h"

#include "arch.h"
#include "callstack.h"
#include "pub_tool_machine.h"
#include "sim/branch.h"
#include "sim/lineuse.h"

// An access's events are its reference if it is guarded, its misses, and then these.
static const Event use_events[] = {EV_ACCOST1, EV_SPLOSS1, EV_ACCOST2, EV_SPLOSS2};

CacheSimulator simulator;
static HierarchyOptions geometry;
static UInt shortest_line;
static LineUse line_use;
static BranchPredictor predictor;
static EventSet probe_events[PROBE_KINDS];

static void enable_if(Bool is_on, const Event *list, UInt count)
{
    for (UInt i = 0; is_on && i < count; i++)
        events_enable(list[i]);
}

static void enable_events(void)
{
    static const Event caches[] = {EV_DR,   EV_DW,   EV_I1MR, EV_D1MR,
                                   EV_D1MW, EV_ILMR, EV_DLMR, EV_DLMW};
    static const Event write_backs[] = {EV_ILDMR, EV_DLDMR, EV_DLDMW};
    static const Event branches[] = {EV_BC, EV_BCM, EV_BI, EV_BIM};
    static const Event syscalls[] = {EV_SYSCOUNT, EV_SYSTIME, EV_SYSCPUTIME};
    events_reset();
    enable_if(options.cache_sim, caches, COUNT_OF(caches));
    enable_if(options.simulate_wb, write_backs, COUNT_OF(write_backs));
    enable_if(options.cacheuse, use_events, COUNT_OF(use_events));
    enable_if(options.branch_sim, branches, COUNT_OF(branches));
    enable_if(options.collect_bus, &(Event){EV_GE}, 1);
    enable_if(options.systime != SYSTIME_OFF, syscalls, options.systime == SYSTIME_NSEC ? 3 : 2);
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
    for (Event event = EV_SYSCOUNT; event <= EV_SYSCPUTIME; event++)
        event_set_add(&probe_events[PROBE_SYSCALL], event);
}

static CacheGeometry host_cache(const HChar *option, VexCacheKind kind)
{
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(NULL, &host);
    UInt level = kind == UNIFIED_CACHE ? host.hwcache_info.num_levels : 1;
    for (UInt i = 0; i < host.hwcache_info.num_caches; i++) {
        const VexCache *cache = &host.hwcache_info.caches[i];
        if (cache->kind != kind || cache->level != level)
            continue;
        CacheGeometry found = geometry_with_regular_sets(
            (CacheGeometry){cache->sizeB, cache->assoc, cache->line_sizeB});
        if (!geometry_fault(found))
            return found;
    }
    options_refuse("--cache-geometry=host", "The host reports no usable cache. Give %s.", option);
}

static CacheGeometry choose_cache(const HChar *option, CacheGeometry given, VexCacheKind kind,
                                  CacheGeometry fixed)
{
    CacheGeometry chosen = options.host_geometry && !given.size ? host_cache(option, kind) : fixed;
    if (given.size)
        chosen = given;
    UInt widest = VG_(machine_get_size_of_largest_guest_register)();
    if (chosen.line_size < widest)
        options_refuse(option, "The line size must be at least %u, this machine's widest register.",
                       widest);
    return chosen;
}

static void charge_use(Loader loader, UInt level, UInt access_cost, UInt unused_bytes)
{
    Context *context = loader.owner;
    const Probe *probe = loader.access;
    if (!context->key.ledger || (context->key.ledger->has_ended && !context->key.ledger->used))
        return;
    context_touch(context);
    ULong *use = context_tally(context, probe->block) + probe->tally_offset + probe->events->size -
                 COUNT_OF(use_events);
    use[2 * (SizeT)level] += access_cost;
    use[2 * (SizeT)level + 1] += unused_bytes;
}

void simulators_empty_caches(void)
{
    if (options.cacheuse) {
        line_use_flush(&line_use);
        line_use_init(&line_use, geometry, charge_use);
    } else if (options.cache_sim) {
        hierarchy_init(&simulator.caches, geometry);
    }
}

void simulators_init(void)
{
    enable_events();
    define_probe_events();
    if (!options.cache_sim)
        return;
    const CacheGeometry first = {32768, 8, 64}, last = {8388608, 16, 64};
    geometry = (HierarchyOptions){choose_cache("--I1", options.i1, INSN_CACHE, first),
                                  choose_cache("--D1", options.d1, DATA_CACHE, first),
                                  choose_cache("--LL", options.ll, UNIFIED_CACHE, last),
                                  options.simulate_wb, options.simulate_hwpref};
    shortest_line = MIN(MIN(geometry.i1.line_size, geometry.d1.line_size), geometry.ll.line_size);
    simulators_empty_caches();
}

void simulators_finish(void)
{
    line_use_flush(&line_use);
}

HierarchyOptions simulators_geometry(void)
{
    return geometry;
}

const EventSet *simulators_events_of(ProbeKind kind)
{
    return &probe_events[kind];
}

UInt simulators_access_size(UInt size)
{
    return MIN(size, shortest_line);
}

UWord simulators_code_line(Addr address)
{
    return address >> geometry_line_bits(geometry.i1);
}

ALWAYS_INLINE void charge(const Probe *probe, UInt member, ULong amount)
{
    Context *context = running.top->context;
    if (!context->key.ledger)
        return;
    context_tally(context, probe->block)[probe->tally_offset + member] += amount;
    running.clock[probe->events->index[member]] += amount;
}

void simulators_charge(const Probe *probe, UInt member, ULong amount)
{
    charge(probe, member, amount);
}

void simulators_access(const Probe *probe, Addr address)
{
    AccessKind kind = probe_access_kind(probe);
    UInt misses = options.cacheuse ? line_use_access(&line_use, kind, address, probe->size,
                                                     (Loader){running.top->context, probe})
                                   : hierarchy_access(&simulator.caches, kind, address, probe->size,
                                                      simulator.now + probe_time(probe));
    // Generated code advances the clock for a guarded reference, which overrides what this adds.
    Bool is_guarded = probe->kind == PROBE_GUARDED_READ || probe->kind == PROBE_GUARDED_WRITE;
    for (UInt member = 0; member < is_guarded + misses; member++)
        charge(probe, member, 1);
}

void simulators_fetch(const Probe *probe)
{
    simulators_access(probe, probe_code_address(probe));
}

void simulators_branch(const Probe *probe, UWord taken)
{
    UWord branch = probe_code_address(probe) >> INSTRUCTION_ALIGNMENT_BITS;
    charge(probe, 0, branch_conditional(&predictor, branch, taken));
}

void simulators_indirect_branch(const Probe *probe, Addr target)
{
    UWord branch = probe_code_address(probe) >> INSTRUCTION_ALIGNMENT_BITS;
    charge(probe, 0, branch_indirect(&predictor, branch, target));
}
