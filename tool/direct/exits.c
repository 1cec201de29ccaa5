// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/exits.h"

#include "tool/direct/by_vex.h"
#include "tool/direct/clocks.h"
#include "tool/direct/computed.h"
#include "tool/direct/copies.h"
#include "tool/direct/faults.h"
#include "tool/direct/frames.h"
#include "tool/direct/light_frames.h"
#include "tool/direct/links.h"
#include "tool/instrument/code_rights.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/timeline_locks.h"
#include "tool/runtime/transfer.h"

static ULong served[EXIT_KINDS];

static Code *body_of(Addr target)
{
    Code *body = links_find(target, BODY);
    if (body || links_find(target, NO_BODY))
        return body;
    copies_make_room();
    return copies_body(target, BODY);
}

// To make the copy may take the jump back, and the exit then has no hole.
static Code *link_body(const Exit *exit)
{
    Addr target = machine.guest->guest_RIP = exit->target;
    if (!exit->hole || links_find(target, NO_BODY) || copies_make_room())
        return body_of(target);
    Code *body = copies_body(target, exit->link);
    if (body && exit->hole)
        fill(code_at(exit->hole), body);
    return body;
}

// A call has pushed its landing, and has not been counted.
static void follow(const Block *site, LinkKind kind, Addr target)
{
    VexGuestAMD64State *guest = machine.guest;
    const TransferHelpers *helpers = fastpath_helpers();
    if (site->flags & BLOCK_CALLS) {
        *(Addr *)guest->guest_RSP = site->code.end;
        machine.counters[site->slot].count++;
        helpers->call(guest, site->arc_slot, target, site);
    } else {
        (kind == ENTRY_BY_JUMP ? helpers->direct_jump
                               : helpers->indirect_jump)(guest, site->arc_slot, target, site);
    }
    guest->guest_RIP = target;
}

static Code *enter(const Exit *exit)
{
    Addr target = exit->target;
    follow(shortcuts_site_of(machine.shortcut, machine.counters), exit->link, target);
    if (exit->hole && code_is_runnable(target) && !copies_make_room())
        fill(code_at(exit->hole), copies_entry(target, exit->link, functions_called_at(target)));
    return body_of(target);
}

// Generated code may have been given to another function since its entry was made.
static Code *enter_without_shortcut(const Exit *exit)
{
    const Block *site = shortcuts_site_of(machine.shortcut, machine.counters);
    Addr target = exit->target;
    follow(site, exit->link, target);
    if (exit->function->is_unbounded && exit->function != functions_called_at(target))
        links_retire(target, exit->link);
    else
        shortcuts_offer(site, target, exit->function);
    return body_of(target);
}

static void link_computed_entry(const Block *site, Addr target, LinkKind kind)
{
    Function *callee = functions_called_at(target);
    // A shortcut knows its callee, but not which address in that was meant.
    if (callee->range.start != target)
        return;
    computed_emit_check(site, target);
    Code *after_check = code_here();
    Hole hole = jump(NULL);
    if (!links_find(target, kind) && code_cache_has_room())
        code_take_back(after_check);
    Code *entry = copies_entry(target, kind, callee);
    if (entry != after_check)
        fill(hole, entry);
}

static Code *find_computed_target(void)
{
    const Block *site = shortcuts_site_of(machine.shortcut, machine.counters);
    Addr target = machine.guest->guest_RIP = machine.target;
    LinkKind kind = site->flags & BLOCK_CALLS ? ENTRY_BY_COMPUTED_CALL : ENTRY_BY_COMPUTED_JUMP;
    Bool stays = computed_stays_in_function(site, target);
    if (!stays)
        follow(site, kind, target);
    else if (block_counts_computed_jumps(site))
        fastpath_count_jump(site, target);
    if (code_is_runnable(target) && !copies_make_room()) {
        code_cache_make_room(HOT);
        code_cache_make_room(COLD);
        if (stays)
            computed_emit_check(site, target);
        else
            link_computed_entry(site, target, kind);
    }
    return body_of(target);
}

static Code *jump_through_c(const ComputedJump *jump)
{
    VexGuestAMD64State *guest = machine.guest;
    const Block *site = jump->exit.site;
    Addr target = machine.target;
    if (function_is_skipped_stub(site->function)) {
        fastpath_helpers()->stub_jump(guest, site->arc_slot, target, site);
    } else {
        if (block_counts_computed_jumps(site) && range_holds(jump->region, target))
            fastpath_count_jump(site, target);
        fastpath_helpers()->indirect_jump(guest, site->arc_slot, target, site);
    }
    return body_of(guest->guest_RIP = target);
}

static Code *return_through_c(const Exit *exit)
{
    VexGuestAMD64State *guest = machine.guest;
    Addr target = *(const Addr *)guest->guest_RSP;
    frames_undo_return();
    guest->guest_RSP += CALL_PUSH_SIZE + exit->target;
    fastpath_helpers()->leave(guest, target, exit->site);
    return body_of(guest->guest_RIP = target);
}

// Returns the copy of the instruction that comes next, which is also in the guest state, or NULL.
static Code *serve_transfer(const Exit *exit)
{
    switch (exit->kind) {
    case EXIT_LINK:
        return link_body(exit);
    case EXIT_STALE:
        links_retire(exit->target, BODY);
        links_retire(exit->target, FETCHED_BODY);
        return body_of(machine.guest->guest_RIP = exit->target);
    case EXIT_ENTER:
        return enter(exit);
    case EXIT_LACKS_SHORTCUT:
        return enter_without_shortcut(exit);
    case EXIT_NOT_FOUND:
        return find_computed_target();
    case EXIT_COUNT_JUMP:
        computed_count_jump(exit);
        return body_of(machine.guest->guest_RIP = exit->target);
    case EXIT_COMPUTED_JUMP:
        return jump_through_c((const ComputedJump *)exit);
    default:
        return return_through_c(exit);
    }
}

static Code *serve_visit(const Exit *exit)
{
    VexGuestAMD64State *guest = machine.guest;
    guest->guest_RIP = exit->site->code.start;
    if (exit->kind == EXIT_OTHER_FUNCTION)
        fastpath_arrive(guest, exit->site);
    else if (exit->kind == EXIT_LOAD_OF_SP)
        transfer_load_sp(machine.sp_before_load, guest->guest_RSP, exit->target);
    else if (exit->kind == EXIT_NEW_LOCK)
        timeline_locks_name((const Instruction *)exit->target);
    else
        allocations_count((const Probe *)exit->target);
    return code_at(exit->hole);
}

Code *exits_serve(void)
{
    const Exit *exit = machine.exit;
    served[exit->kind]++;
    Code *next = exit->kind == EXIT_BY_VEX ? by_vex_run_lightly(exit) : NULL;
    if (next)
        return next;
    light_frames_complete();
    if (exit->kind == EXIT_FAULT)
        faults_recover();
    if (exit->kind >= EXIT_BY_VEX)
        return NULL;

    machine.exit = NULL;
    Bool is_visit = exit->kind >= EXIT_OTHER_FUNCTION;
    next = is_visit ? serve_visit(exit) : serve_transfer(exit);
    if (!next || (!is_visit && clocks_instructions_left() <= 0))
        return NULL;
    light_frames_start();
    return next;
}

ULong exits_served(ExitKind kind)
{
    return served[kind];
}
