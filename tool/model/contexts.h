// SPDX-License-Identifier: GPL-2.0-or-later
// A Context is a function together with all that tells its activations apart: recursion level,
// callers, thread, and whether it is being collected. Each has its own array of counters, so a
// call selects all of that by swapping one pointer, and blocks pay nothing for it.
//
// A ThreadProfile lists the contexts that have run since its last dump. A context must be touched
// before it runs, which the fast paths leave to the moment when an arc is armed.
#ifndef ARCGRIND_MODEL_CONTEXTS_H
#define ARCGRIND_MODEL_CONTEXTS_H

#include "costs.h"
#include "tool/model/blocks.h"
#include "tool/model/call_tree.h"
#include "tool/model/counters.h"
#include "tool/model/nesting.h"

typedef struct Context Context;

// What a part says of its benchmark.
typedef struct {
    Name *name; // NULL if it has none
    // Since the last dump.
    ULong calls;
    ULong other_instructions; // that were not collected, as their threads are not the benchmark's
    ULong excluded;           // instructions; see exclusions.h
    Bool was_zeroed, was_skipped;
} Label;

// The timers of a harness, in the threads that collect in one profile. See exclusions.h.
typedef struct {
    UInt calls, running; // the open calls that have a timer, and the timers that run
    // By callstack_instructions_outside(): when the last one stopped, and how much it has gained in
    // the pauses of this call.
    ULong outside_since, outside_in_pauses;
} Timers;

// The costs of the process, of one thread with --separate-threads, or of one benchmark.
typedef struct {
    Context *used; // the contexts that have run since its last dump
    CostPool dynamic_counts;
    PathNode *paths; // the base of its tree, or NULL without stacks
    UInt thread_number;
    Name *thread_name;
    Label label;
    Timers timers;
    // Kept by thread_profiles.c.
    struct ThreadEntry *entry;
    UInt packed_threads; // that have had it, and have not been written
    Bool has_ended;      // its thread has, and no other will use it
} ThreadProfile;

typedef struct {
    Function *function;
    ThreadProfile *profile; // NULL in an idle context, where nothing is collected
    UWord level;            // of recursion, from 0
    const Levels *inlined_levels;
    const Symbol *const *callers; // innermost first, ending in NULL; or NULL
    // A skipped function is charged to the call that led to it from its host.
    const Block *host_site;
    Context *host;
} ContextKey;

struct Context {
    KeyedHeader header;
    ContextKey key;
    CounterArray counters;
    Context *shown; // to which its costs go: the same without hidden callers, or without the path
    // See path_contexts.h.
    PathNode *path;     // NULL unless it is a twin
    Context *next_lent; // a context heads the list of the twins that it lends
    UInt open_calls;    // that count in it
    Bool is_given;
    // What has run since the last dump.
    Bool is_used;
    Context *next_used;
    struct Arc *arcs;
    struct Jump *jumps;
    Context
        *next_skipped; // once its profile is folded, a host heads a list of its skipped contexts
};

// The innermost inlined call under which the profile shows a call, or NULL.
const Scope *context_scope_of_call(const Context *caller, const Block *site,
                                   const Function *callee);
// `caller` is NULL for a root, and `profile` is NULL when nothing is being collected.
Context *context_for_call(Context *caller, const Block *site, Function *callee,
                          ThreadProfile *profile);
Context *context_idle(Context *context);
// "name'level'caller'caller", for the function itself or for one that is inlined in it.
Name *context_name(const Context *context, Name *name, UWord level);

UInt contexts_count(void);

static inline void context_touch(Context *context)
{
    ThreadProfile *profile = context->key.profile;
    if (profile && !context->is_used) {
        context->is_used = True;
        context->next_used = profile->used;
        profile->used = context;
    }
}

static inline Context *context_visible(Context *context)
{
    return context->key.host ? context->key.host : context;
}

// Where the profile shows something that the context does at `site`.
static inline const Block *context_visible_site(const Context *context, const Block *site)
{
    return context->key.host_site ? context->key.host_site : site;
}

// The context must have a profile.
static inline ULong *context_counts_in_slot(Context *context, UInt dynamic_slot, UInt size)
{
    Counter *slot = &context->counters.slots[dynamic_slot];
    if (UNLIKELY(!slot->dynamic_counts))
        slot->dynamic_counts = costs_allocate(&context->key.profile->dynamic_counts, size);
    return slot->dynamic_counts;
}

static inline ULong *context_dynamic_counts(Context *context, const Block *block)
{
    return context_counts_in_slot(context, block->dynamic_slot, block->dynamic_size);
}

// NULL if the block has had no dynamic event here.
static inline const ULong *context_dynamic_counts_if_any(const Context *context, const Block *block)
{
    return block->probe_count ? context->counters.slots[block->dynamic_slot].dynamic_counts : NULL;
}

#endif
