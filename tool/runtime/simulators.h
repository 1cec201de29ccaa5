// SPDX-License-Identifier: GPL-2.0-or-later
// Sets the simulators up from the options, and turns what they find into events.
#ifndef ARCGRIND_RUNTIME_SIMULATORS_H
#define ARCGRIND_RUNTIME_SIMULATORS_H

#include "tool/model/blocks.h"
#include "tool/sim/branch.h"
#include "tool/sim/hierarchy.h"

// More than the longest superblock of the instructions with the most accesses has.
enum { MAX_PROBES = 8192 };

// What generated code reaches of the cache simulator.
typedef struct {
    ULong now; // before the running block's probes, each of which has its own time after it
    Addr bases[MAX_PROBES];   // of the running block
    Bool happens[MAX_PROBES]; // the guards of its probes
    Hierarchy caches;
} CacheSimulator;

extern CacheSimulator simulator;
extern BranchPredictor predictor;

void simulators_init(void);
void simulators_empty_caches(void);
// Charges the use of the lines that are still cached.
void simulators_finish(void);
HierarchyOptions simulators_geometry(void);

// An access is cut to the shortest line, so that it touches two lines at most.
UInt simulators_access_size(UInt size);
UWord simulators_code_line(Addr address);

// Simulates the accesses of a block that has some, and lets the time pass.
void simulators_run(const Block *block);

// Helpers of generated code.
void simulators_access(const Block *block);
void simulators_use_lines(const Block *block); // in its place, with --cacheuse
void simulators_branch(const Probe *probe, UWord branch, UWord taken);
void simulators_indirect_branch(const Probe *probe, UWord branch, Addr target);

static inline Bool probe_is_access(const Probe *probe)
{
    return probe->kind <= PROBE_GUARDED_WRITE;
}

static inline Bool probe_is_data(const Probe *probe)
{
    return probe_is_access(probe) && probe->kind != PROBE_FETCH;
}

static inline AccessKind probe_access_kind(const Probe *probe)
{
    if (probe->kind == PROBE_FETCH)
        return ACCESS_FETCH;
    return probe->kind == PROBE_READ || probe->kind == PROBE_GUARDED_READ ? ACCESS_READ
                                                                          : ACCESS_WRITE;
}

static inline UInt probe_time(const Probe *probe)
{
    return (probe->ordinal + 1) * TIME_PER_ACCESS;
}

#endif
