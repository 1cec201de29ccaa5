// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/tail_calls.h"

#include "tool/base/arch.h"
#include "tool/runtime/paths.h"
#include "tool/runtime/triggers.h"

// On its way to the resolver, the PLT pushes two words.
enum { RESOLVER_ARGUMENTS_SIZE = 2 * sizeof(Addr) };

Arc *repeatable_arc(const Context *caller, UWord flags)
{
    const Frame *top = callstack_running_top();
    return top->flags == flags && top->arc->key.caller == caller ? top->arc : NULL;
}

// A chain that comes back to one of its functions resumes it, and so takes bounded memory.
static void resume_in_chain(const Frame *frame, Context *caller, const Block *site, Addr target)
{
    if (target == frame_function(frame)->range.start && caller->key.profile) {
        Arc *arc = arc_for((ArcKey){caller, site, frame->arc->key.callee, False});
        arc_add(arc, 1, NULL);
        if (options.has_paths && arc_is_shown(arc))
            paths_count_call(callstack_running_top(), arc);
    }
    while (callstack_running_top() > frame)
        triggers_pop();
}

// Takes the top frame away, and returns a call that can stand in its place.
static Call vacate_top(Function *function)
{
    const Frame *top = callstack_running_top();
    Call call = {.function = function,
                 .sp = top->sp,
                 .return_to = top->return_to,
                 .flags = top->flags & (FRAME_TAIL | FRAME_ROOT | FRAME_NEW_PIECE |
                                        FRAME_RETURNS_ELSEWHERE | FRAME_OUTDATED)};
    triggers_pop();
    return call;
}

// A skipped stub and the resolver give their frame up, so that neither comes between the caller
// and the callee.
Arc *tail_calls_enter(const Block *site, Function *function, Addr target, Addr sp)
{
    Frame *top = callstack_running_top();
    Context *caller = top->context, *origin = caller;
    Bool from_stub = frame_function(top)->is_stub;
    Bool gives_way = (from_stub && caller->key.host_site) || (top->flags & FRAME_RESOLVER);
    if (top->flags & FRAME_RESOLVER) {
        caller = top->arc->key.caller;
        site = top->arc->key.site;
    }
    if (!site)
        site = blocks_site(frame_function(top), frame_function(top)->range.start);

    const Frame *earlier = function->symbol->active ? frame_in_chain(top, function) : NULL;
    if (earlier) {
        resume_in_chain(earlier, origin->key.profile ? caller : origin, site, target);
        return NULL;
    }
    Bool is_resolver =
        from_stub && !function->is_stub && sp + CALL_PUSH_SIZE + RESOLVER_ARGUMENTS_SIZE == top->sp;
    Call call = {
        .function = function, .sp = top->sp, .return_to = top->return_to, .flags = FRAME_TAIL};
    if (gives_way)
        call = vacate_top(function);
    call.site = site;
    call.flags |= is_resolver ? FRAME_RESOLVER : 0;
    triggers_push(&call, caller);
    return repeatable_arc(origin, call.flags & FRAME_TAIL);
}

Arc *tail_calls_land(const Block *site, Addr target, Addr sp)
{
    Function *current = frame_function(callstack_running_top());
    if (!current->is_unbounded && function_may_hold(current, target))
        return NULL;
    Function *function = functions_reached_at(target, current);
    return function == current ? NULL : tail_calls_enter(site, function, target, sp);
}
