// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/paths.h"

#include "tool/model/path_contexts.h"

static Bool goes_by_clock(const Frame *frame)
{
    return frame->path && !frame->twin->path;
}

// A skipped function has its host's path, and is charged to the host's call.
static PathNode *charged_node(const Frame *frame)
{
    const Block *host_site = frame->twin->key.host_site;
    PathNode *node =
        host_site ? call_tree_inlined(frame->path, block_last_scope(host_site)) : frame->path;
    if (UNLIKELY(!node->is_used))
        call_tree_use(node);
    return node;
}

void paths_charge(const Frame *frame, const ULong *cost)
{
    const Frame *caller = frame_below(frame);
    if (!frame->path)
        return;
    ULong *gains = goes_by_clock(frame) ? charged_node(frame)->cost : NULL;
    ULong *loses = goes_by_clock(caller) ? charged_node(caller)->cost : NULL;
    for (UInt i = 0; i < events.count; i++) {
        if (gains)
            gains[i] += cost[i];
        if (loses)
            loses[i] -= cost[i];
    }
}

PathNode *paths_entry_of(const Frame *caller, Arc *arc)
{
    const ContextKey *callee = &arc->key.callee->key;
    PathNode *from = caller->path ? caller->path : callee->profile->paths;
    if (arc->last_path != from) {
        arc->last_entry =
            call_tree_entry(call_tree_inlined(from, arc->scope), callee->function->symbol);
        arc->last_path = from;
    }
    return arc->last_entry;
}

void paths_count_call(const Frame *caller, Arc *arc)
{
    call_tree_add(paths_entry_of(caller, arc), 1, False, NULL);
}

static Context *twin_for(Context *context, PathNode *path, Bool is_busy)
{
    Context *twin = path->has_counters ? path_context_find(context, path) : NULL;
    if (twin)
        return twin;
    // With --cacheuse a cost arises long after its call, where the clock cannot place it.
    if (is_busy || options.cacheuse)
        return path_context_give(context, path);
    return context->key.function->scopes && !context->key.host ? path_context_borrow(context, path)
                                                               : context;
}

static void count_in(Frame *frame, Context *twin)
{
    frame->twin = twin;
    twin->open_calls++;
    context_touch(twin);
}

// A call that is made often may come from one that is made only once.
static void make_caller_busy(const Frame *callee)
{
    Frame *caller = frame_below(callee);
    if (!caller->path || caller->twin->is_given)
        return;
    if (goes_by_clock(caller))
        cost_add_elapsed(charged_node(caller)->cost, callee->entered, caller->entered);
    paths_close(caller);
    count_in(caller, twin_for(caller->arc->key.callee, caller->path, True));
}

void paths_open(Frame *frame, ULong calls)
{
    Context *context = frame->context;
    const Frame *caller = frame_below(frame);
    if (!context->key.profile) {
        frame->path = NULL;
        count_in(frame, context);
    } else if (!arc_is_shown(frame->arc)) {
        frame->path = caller->path ? caller->path : context->key.profile->paths;
        count_in(frame, twin_for(context, frame->path, caller->path && caller->twin->is_given));
    } else {
        PathNode *entry = paths_entry_of(caller, frame->arc);
        call_tree_add(entry, frame->arc->key.caller ? calls : 0, False, NULL);
        entry->is_busy |= entry->calls >= path_contexts_threshold();
        if (entry->is_busy)
            make_caller_busy(frame);
        frame->path = call_tree_body(entry);
        count_in(frame, twin_for(context, frame->path, entry->is_busy));
    }
}
