// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/path_costs.h"

#include "tool/model/profile_costs.h"
#include "tool/output/inlines.h"

typedef struct {
    PathNode *path;
    ULong rest[MAX_EVENTS]; // of the twin's cost, once its inlined calls have had theirs
} Split;

static void add_inlined_call(void *closure, const Scope *scope, ULong entries, const ULong *cost)
{
    Split *split = closure;
    PathNode *entry = call_tree_entry(call_tree_inlined(split->path, scope->parent), scope->symbol);
    call_tree_add(entry, entries, True, NULL);
    call_tree_add(call_tree_body(entry), 0, False, cost);
    for (UInt i = 0; i < events.count; i++)
        split->rest[i] -= cost[i];
}

// A skipped function is charged to its host's call.
void path_costs_add(const Context *twin, const Block *const *blocks_run)
{
    const Block *host_site = twin->key.host_site;
    Split split;
    split.path = twin->path;
    cost_clear(split.rest);
    context_add_total(twin, blocks_run, split.rest);
    if (twin->key.function->scopes && !host_site)
        inlines_visit(twin, blocks_run, add_inlined_call, &split);
    if (!cost_is_zero(split.rest))
        call_tree_add(call_tree_inlined(twin->path, host_site ? block_last_scope(host_site) : NULL),
                      0, False, split.rest);
}
