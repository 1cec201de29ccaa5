// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/simulators.h"

#include "pub_tool_machine.h"
#include "tool/runtime/data_misses.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/sim/lineuse.h"

CacheSimulator simulator;
BranchPredictor predictor;
static HierarchyOptions geometry;
static UInt shortest_line;
static LineUse line_use;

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

static CacheGeometry choose_cache(const HChar *option, CacheGeometry value, VexCacheKind kind)
{
    CacheGeometry chosen =
        options.host_geometry && !options_is_given(option) ? host_cache(option, kind) : value;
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
    if (!context->key.profile || (context->key.profile->has_ended && !context->key.profile->used))
        return;
    context_touch(context);
    if (loader.data && level == 0)
        data_misses_note_use(loader.data, geometry.d1.line_size, unused_bytes);
    ULong *use = context_dynamic_counts(context, probe->block) + probe->first_count +
                 probe->events->size - USE_EVENTS;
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
    if (!options.cache_sim)
        return;
    geometry = (HierarchyOptions){choose_cache("--I1", options.i1, INSN_CACHE),
                                  choose_cache("--D1", options.d1, DATA_CACHE),
                                  choose_cache("--LL", options.ll, UNIFIED_CACHE),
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

UInt simulators_access_size(UInt size)
{
    return MIN(size, shortest_line);
}

UWord simulators_code_line(Addr address)
{
    return address >> geometry_line_bits(geometry.i1);
}

static Bool is_counted_by_data(const Probe *probe)
{
    return options.collect_data && probe_is_data(probe) && dynamic_events_context()->key.profile;
}

static Loader loader_of(const Probe *probe, Addr address)
{
    Context *context = dynamic_events_context();
    return (Loader){
        context, probe,
        is_counted_by_data(probe) ? data_misses_cell(context, probe, data_rows_at(address)) : NULL};
}

static NEVER_INLINE void simulate(const Probe *probe, Addr address, ULong now)
{
    AccessKind kind = probe_access_kind(probe);
    Bool is_guarded = probe->kind == PROBE_GUARDED_READ || probe->kind == PROBE_GUARDED_WRITE;
    if (is_guarded && !simulator.happens[probe->ordinal])
        return;
    dynamic_events_prefetch(probe);
    UInt misses =
        options.cacheuse
            ? line_use_access(&line_use, kind, address, probe->size, loader_of(probe, address))
            : hierarchy_access(&simulator.caches, kind, address, probe->size, now);
    if (is_counted_by_data(probe) && misses)
        data_misses_add(&(DataMiss){dynamic_events_context(), probe, data_rows_at(address), misses},
                        1);
    // Generated code advances the clock for a guarded reference, which overrides what this adds.
    for (UInt member = 0; member < is_guarded + misses; member++)
        dynamic_events_add(probe, member, 1);
}

void simulators_use_lines(const Block *block)
{
    const Probe *probe = block->probes, *end = probe + block->probe_count;
    for (; probe < end && probe_is_access(probe); probe++) {
        Addr address = simulator.bases[probe->base] + probe->offset;
        const UseCache *cache = probe->kind == PROBE_FETCH ? &line_use.i1 : &line_use.d1;
        if (probe->kind >= PROBE_GUARDED_READ || !line_use_hits(cache, address, probe->size))
            simulate(probe, address, 0);
    }
}

// A translation stores the times of its checks after the call too, and has no check for the first
// line of a straddling access. So that line leaves a slot that an earlier access would overwrite.
static void simulate_data(const Probe *probe, Addr address, ULong now)
{
    FirstLevel *cache = &simulator.caches.d1;
    UWord line = address >> cache->line_bits;
    LineSlot *slot = &cache->slots[line % FIRST_LEVEL_SLOTS];
    Bool is_overwritten =
        (address + probe->size - 1) >> cache->line_bits != line && slot->used_at > simulator.now;
    simulate(probe, address, now);
    if (is_overwritten)
        first_level_vacate(cache, slot);
}

// Most of the block's accesses still hit.
void simulators_access(const Block *block)
{
    const Probe *probe = block->probes, *end = probe + block->probe_count;
    UInt simple_kinds = options.simulate_wb ? PROBE_WRITE : PROBE_GUARDED_READ;
    for (ULong now = simulator.now; probe < end && probe_is_access(probe); probe++) {
        Addr address = simulator.bases[probe->base] + probe->offset;
        FirstLevel *cache =
            probe->kind == PROBE_FETCH ? &simulator.caches.i1 : &simulator.caches.d1;
        now += TIME_PER_ACCESS;
        if (probe->kind >= simple_kinds || !first_level_hits(cache, address, probe->size, now))
            (probe->kind == PROBE_FETCH ? simulate : simulate_data)(probe, address, now);
    }
}

void simulators_run(const Block *block)
{
    simulators_access(block);
    simulator.now += probe_time(&block->probes[block->probe_count - 1]);
}

void simulators_branch(const Probe *probe, UWord branch, UWord taken)
{
    if (UNLIKELY(branch_conditional(&predictor, branch, taken)))
        dynamic_events_add(probe, 0, 1);
}

void simulators_indirect_branch(const Probe *probe, UWord branch, Addr target)
{
    if (UNLIKELY(branch_indirect(&predictor, branch, target)))
        dynamic_events_add(probe, 0, 1);
}
