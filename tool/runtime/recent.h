// SPDX-License-Identifier: GPL-2.0-or-later
// Caches of the arcs and the computed jumps that were used last, which spare the fast paths a
// look-up. A site with several targets, or several levels of recursion, finds its other arcs here.
#ifndef ARCGRIND_RUNTIME_RECENT_H
#define ARCGRIND_RUNTIME_RECENT_H

#include "tool/model/arcs.h"

enum { RECENT_SETS = 4096, RECENT_WAYS = 4 };

extern Arc *recent_arcs[RECENT_SETS][RECENT_WAYS];
extern Jump *recent_jumps[RECENT_SETS];

// The arc must be armed.
void recent_add_arc(Arc *arc);
void recent_count_jump(JumpKey key);

ALWAYS_INLINE UWord recent_index(const Context *context, const Block *site, Addr target)
{
    return hash_mix((UWord)context + 3 * (UWord)site, target) % RECENT_SETS;
}

// One that is right for this call now, or NULL.
ALWAYS_INLINE Arc *recent_find_arc(const Context *caller, const Block *site, Addr target,
                                   Bool has_inlined_calls)
{
    Arc *const *set = recent_arcs[recent_index(caller, site, target)];
    for (UInt way = 0; way < RECENT_WAYS; way++) {
        Arc *arc = set[way];
        if (!arc_is_armed_for(arc, target) || arc->key.site != site || arc->key.caller != caller)
            continue;
        if (!has_inlined_calls)
            return arc;
        if (arc_try_open_inlined_calls(arc)) {
            nesting_close(arc->scope);
            return arc;
        }
    }
    return NULL;
}

// Returns False if that takes recent_count_jump().
ALWAYS_INLINE Bool recent_try_count_jump(JumpKey key)
{
    if (!key.context->key.profile)
        return True;
    Jump *jump = recent_jumps[recent_index(key.context, key.site, key.target)];
    return jump && jump->key.context == key.context && jump->key.site == key.site &&
           jump->key.target == key.target && jump_try_repeat(jump);
}

#endif
