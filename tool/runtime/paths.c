// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/paths.h"

static Bool goes_by_clock(const Frame *frame)
{
    return frame->path && !frame->twin->path;
}

// A skipped function has its host's path, and is charged to the host's call.
static PathNode *node_to_charge(PathNode *path, const Context *context)
{
    const Block *host_site = context->key.host_site;
    PathNode *node = host_site ? call_tree_inlined(path, block_last_scope(host_site)) : path;
    if (UNLIKELY(!node->is_used))
        call_tree_use(node);
    return node;
}

static PathNode *charged_node(const Frame *frame)
{
    return node_to_charge(frame->path, frame->twin);
}

PathPlace paths_place_of(const Frame *frame)
{
    return (PathPlace){frame->path, goes_by_clock(frame) ? charged_node(frame) : NULL};
}

PathPlace paths_hidden_place(PathNode *caller, const Context *callee)
{
    return (PathPlace){caller, node_to_charge(caller, callee)};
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

// The frame goes on in a twin of its own, from the call that is open above it.
static void give_twin(Frame *frame, const Frame *callee)
{
    if (goes_by_clock(frame))
        cost_add_elapsed(charged_node(frame)->cost, callee->entered, frame->entered);
    paths_close(frame);
    count_in(frame, twin_for(frame->arc->key.callee, frame->path, True));
}

// A busy call can be repeated only from a twin. If that twin's own call is busy too, it should be
// entered as a twin the next time, and so on down the stack.
static void give_twins_below(const Frame *callee)
{
    for (Frame *frame = frame_below(callee);; callee = frame, frame = frame_below(frame)) {
        Bool was_borrowed = !goes_by_clock(frame);
        const Frame *caller = frame_below(frame);
        give_twin(frame, callee);
        if (was_borrowed || !caller->path || call_tree_overflowed())
            return;
        if (caller->twin->is_given)
            counters_recall(frame_function(frame)); // copies may have learnt to pass the twin by
        if (!goes_by_clock(caller) ||
            (arc_is_shown(frame->arc) && !paths_entry_of(caller, frame->arc)->is_busy))
            return;
    }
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
        paths_count_entry(entry, frame->arc->key.caller ? calls : 0);
        Bool gets_twin = entry->is_busy && paths_need_twin(context->key.function);
        if (entry->is_busy && caller->path && !caller->twin->is_given &&
            (gets_twin || !goes_by_clock(caller)))
            give_twins_below(frame);
        frame->path = call_tree_body(entry);
        count_in(frame, twin_for(context, frame->path, gets_twin));
    }
}
