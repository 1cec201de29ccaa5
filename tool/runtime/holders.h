// SPDX-License-Identifier: GPL-2.0-or-later
// Who has asked for a heap block. A Holder stands for all requests that one chain of calls has made
// of an allocator, and a Caller for one call in such a chain. Chains share their beginnings.
//
// Recursion is cut short, or nearly every block would have a chain of its own: a loop is left out
// if the chain has each of its arcs already. Records that no live block needs are swept away.
#ifndef ARCGRIND_RUNTIME_HOLDERS_H
#define ARCGRIND_RUNTIME_HOLDERS_H

#include "tool/runtime/frame.h"

typedef struct Caller {
    KeyedHeader header;
    struct CallerKey {
        struct Caller *outer; // or NULL
        Arc *arc;
    } key;
    struct Caller *body; // where the chain goes on: itself, or the start of a loop
    Bool is_repeat;      // an outer one has the same arc
    Bool is_needed;      // during a sweep
} Caller;

typedef struct Holder {
    KeyedHeader header;
    struct HolderKey {
        Caller *call; // of the allocator
        const Probe *probe;
        PathNode *path; // or NULL
    } key;
    UWord uses; // one for each live block, and one while a meter lists it
    // Kept by heap_peaks.c.
    struct Meter *meter; // NULL if its requests were not collected
    ULong bytes, bytes_at_peak;
    struct Holder *next_listed, *next_changed;
    Bool is_listed, has_changed;
    // Kept by data_rows.c.
    UChar form; // a BlockForm
    struct DataRow *row;
} Holder;

// The frame is on the running stack.
Caller *holders_call_of(const Frame *frame);
Caller *holders_call_from(const Caller *last, Arc *arc);
Holder *holders_for(Caller *call, const Probe *probe, PathNode *path);
Bool holders_need_sweep(void);
// Forgets those that have no uses.
void holders_sweep(void);

#endif
