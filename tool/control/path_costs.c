// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/path_costs.h"

#include "tool/model/profile_costs.h"
#include "tool/output/inlines.h"

// Neighbouring instructions are mostly in one scope, so the last node is remembered.
typedef struct {
    const Context *context;
    const Scope *scope;
    PathNode *node;
} Cursor;

static PathNode *node_at(Cursor *cursor, Position position)
{
    const Block *host_site = cursor->context->key.host_site;
    const Scope *scope = host_site ? block_last_scope(host_site) : position_place(position)->scope;
    if (scope != cursor->scope) {
        cursor->scope = scope;
        cursor->node = call_tree_inlined(cursor->context->path, scope);
    }
    return cursor->node;
}

static void add_instruction(void *cursor, Position position, Addr address UNUSED, const ULong *cost)
{
    call_tree_add(node_at(cursor, position), 0, False, cost);
}

static void add_inlined_calls(const Context *context, const Scope *scope, ULong entries)
{
    PathNode *caller = call_tree_inlined(context->path, scope->parent);
    call_tree_add(call_tree_entry(caller, scope->symbol), entries, True, NULL);
}

void path_costs_add(const Context *twin)
{
    Cursor cursor = {twin, NULL, twin->path};
    context_visit_costs(twin, add_instruction, &cursor);
    if (twin->key.function->scopes && !twin->key.host)
        inlines_visit_entries(twin, add_inlined_calls);
}
