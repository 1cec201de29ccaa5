// SPDX-License-Identifier: GPL-2.0-or-later
// The edges of the profile: an Arc holds the calls from one site in one context to another
// context, and a Jump counts one target of an indirect jump within a function.
//
// An armed arc lets the fast paths repeat a call with no look-up. Whatever makes that wrong, a
// dump or a change of code, disarms all arcs.
#ifndef ARCGRIND_MODEL_ARCS_H
#define ARCGRIND_MODEL_ARCS_H

#include "tool/model/contexts.h"

typedef struct {
    Context *caller; // NULL for the entry to a root
    const Block *site;
    Context *callee;
    UWord is_internal; // a call that stays in its caller's context and is not shown
} ArcKey;

typedef struct Arc {
    KeyedHeader header;
    ArcKey key;
    struct Arc *next_used, *next_armed;
    Bool is_used, was_armed;
    Addr target; // or DISARMED
    Addr return_to;
    UInt *active;                   // the callee's count of open calls
    UInt least_active, active_span; // the values of it for which this is the right arc
    const Scope *scope;             // the inlined calls that it keeps open
    const Function *watcher; // the callee, or one that watches nothing if levels do not matter
    PathNode *last_path, *last_entry; // where it was last taken from, and the node that it led to
    ULong calls;
    ULong cost[];
} Arc;

#define DISARMED ((Addr)-1)

typedef struct {
    Context *context;
    const Block *site;
    Addr target;
} JumpKey;

typedef struct Jump {
    KeyedHeader header;
    JumpKey key;
    struct Jump *next_used;
    ULong count; // a jump is on its context's list exactly when this is not 0
} Jump;

Arc *arc_for(ArcKey key);
// Also lists the arc, and both of its ends, for the next dump. `cost` may be NULL.
void arc_add(Arc *arc, ULong calls, const ULong *cost);
// The last call did not go where the arc leads.
void arc_retract_call(Arc *arc);
// Zeroes and disarms the arcs and the jumps that leave the context.
void arcs_clear(Context *context);
// The arc has just been taken to `target`, and its callee's open calls include this one.
void arc_arm(Arc *arc, Addr target, Addr return_to);
void arcs_disarm_all(void);
UInt arcs_count(void);

Jump *jumps_add(JumpKey key, ULong count);

// The arc may be NULL.
ALWAYS_INLINE Bool arc_is_armed_for(const Arc *arc, Addr target)
{
    return arc && arc->target == target && *arc->active - arc->least_active <= arc->active_span;
}

// Returns False if it has to be listed first.
ALWAYS_INLINE Bool jump_try_repeat(Jump *jump)
{
    jump->count += jump->count != 0;
    return jump->count != 0;
}

// For the fast paths. An armed arc is listed already.
ALWAYS_INLINE void arc_repeat_call(Arc *arc)
{
    arc->calls++;
}

// Returns False, and opens none, if their levels ask for another arc.
ALWAYS_INLINE Bool arc_try_open_inlined_calls(const Arc *arc)
{
    nesting_reopen(arc->scope);
    if (!arc->watcher->watched_count ||
        nesting_has_levels(arc->watcher, arc->key.callee->key.inlined_levels))
        return True;
    nesting_close(arc->scope);
    return False;
}

static inline Bool arc_is_shown(const Arc *arc)
{
    return !arc->key.is_internal && !arc->key.callee->key.host_site;
}

#endif
