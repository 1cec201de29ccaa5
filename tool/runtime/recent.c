// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/recent.h"

Arc *recent_arcs[RECENT_SETS][RECENT_WAYS];
Jump *recent_jumps[RECENT_SETS];

// The others move down, as far as this arc's old place if it had one.
void recent_add_arc(Arc *arc)
{
    Arc **set = recent_arcs[recent_index(arc->key.caller, arc->key.site, arc->target)];
    UInt way = 0;
    while (way < RECENT_WAYS - 1 && set[way] != arc)
        way++;
    for (; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = arc;
}

void recent_count_jump(JumpKey key)
{
    if (!recent_try_count_jump(key))
        recent_jumps[recent_index(key.context, key.site, key.target)] = jumps_add(key, 1);
}
