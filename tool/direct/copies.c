// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/copies.h"

#include "pub_tool_vki.h"
#include "tool/direct/by_vex.h"
#include "tool/direct/cache_checks.h"
#include "tool/direct/clocks.h"
#include "tool/direct/computed.h"
#include "tool/direct/endings.h"
#include "tool/direct/faults.h"
#include "tool/direct/frames.h"
#include "tool/direct/guards.h"
#include "tool/direct/instructions.h"
#include "tool/direct/light_allocations.h"
#include "tool/direct/listing.h"
#include "tool/direct/live_flags.h"
#include "tool/direct/lock_calls.h"
#include "tool/direct/strings.h"
#include "tool/direct/ways.h"
#include "tool/instrument/code_rights.h"
#include "tool/runtime/allocations.h"

static Refusal last_refusal;
static UInt times_emptied;

// Just before an instruction that replaces all flags and cannot fault, nobody sees them change.
static const Step *place_to_count(const Portion *portion)
{
    for (const Step *step = portion->steps; step <= portion->last; step++) {
        if (step->decoded.flags_use == FLAGS_REPLACED && !step->decoded.may_fault)
            return step;
        if (!step->decoded.can_be_copied || ((step->reads | step->writes) & 1 << R11))
            break;
    }
    return NULL;
}

static Bool needs_vex(const Portion *portion)
{
    for (const Step *step = portion->steps; step <= portion->last; step++)
        if (!step->decoded.can_be_copied)
            return True;
    return False;
}

// Returns the step before which the block still has to be counted, or NULL.
static const Step *start_counting(const Portion *portion)
{
    const Block *block = portion->block;
    clocks_emit_advance(block);
    instructions_begin(block);
    if (endings_count_block(portion) && ((block->flags & BLOCK_CALLS) || !needs_vex(portion)))
        return NULL;
    const Step *place = portion_continues_instruction(portion) ? NULL : place_to_count(portion);
    if (!place) {
        count_without_flags(block->slot);
        instructions_note_counted();
    }
    return place;
}

static void visit(Exit exit)
{
    instructions_reclaim();
    gates_emit_visit(code_add_data(&exit, sizeof exit));
}

// A branch whose outcome VEX knows is no side exit, but LOOP still counts down.
static void emit_decided_branch(const Decoded *decoded)
{
    enum { JUMP_IF_RCX_IS_ZERO = 3 };
    if (decoded->tests_rcx && decoded->condition != JUMP_IF_RCX_IS_ZERO)
        load_address(RCX, at(RCX, -1));
}

// Returns the last step that has been dealt with. It leaves out the portion's ending.
static const Step *emit_step(const Portion *portion, const Step *step)
{
    const Decoded *decoded = &step->decoded;
    Bool is_side_exit = step == portion->last && portion->side_address;
    if (!decoded->can_be_copied) {
        instructions_reclaim();
        return by_vex_emit(portion, step);
    }
    if (decoded->repeats) {
        Bool tests_count = is_side_exit && portion->side_address == step_end(step);
        Bool is_known_to_be_zero = !is_side_exit && portion->next_address == step_end(step);
        if (!tests_count && !is_known_to_be_zero)
            strings_emit_turn(step);
    } else if (decoded->flow == FLOW_ON) {
        instructions_copy(step);
    } else if (decoded->flow == FLOW_BRANCH && !is_side_exit) {
        emit_decided_branch(decoded);
    }
    return step;
}

static void emit_steps(const Original *original, const Portion *portion, CacheChecks *checks)
{
    const LoadOfSp *load_of_sp = &original->outline.load_of_sp;
    const Step *place = start_counting(portion);
    for (const Step *step = portion->steps; step <= portion->last; step++) {
        if (place && step == place) {
            increment(WORD64, counter(portion->block->slot));
            instructions_note_counted();
        }
        cache_checks_before(checks, step);
        if (options.timeline)
            lock_calls_emit_inlined(portion, step);
        Bool loads_sp = load_of_sp->statement >= 0 && load_of_sp->instruction == step->address;
        if (loads_sp)
            store(variable(&machine.sp_before_load), RSP);
        step = emit_step(portion, step);
        if (loads_sp) {
            instructions_reclaim();
            frames_emit_after_load(portion->block, load_of_sp->kind);
        }
    }
}

// Only a string instruction has anything left to do, and a fault in that belongs to the portion
// before.
static void emit_rest_of_instruction(const Portion *portion, CacheChecks *checks)
{
    const Portion *before = portion - 1;
    cache_checks_before(checks, portion->steps);
    if (portion->steps->decoded.repeats && before->side_address == step_end(portion->steps))
        strings_emit_turn(portion->steps);
    instructions_reclaim();
    start_counting(portion);
}

static void note_allocation_request(void)
{
    static const Reg arguments[ALLOCATOR_ARGUMENTS] = {RDI, RSI, RDX, RCX};
    for (UInt i = 0; i < ALLOCATOR_ARGUMENTS; i++)
        store(variable(&allocation_arguments[i]), arguments[i]);
}

static void emit_portion(const Original *original, const Portion *portion)
{
    const Block *block = portion->block;
    const Probe *allocation = block_probe(block, PROBE_ALLOCATION);
    CacheChecks *checks = cache_checks_plan(portion);
    if (portion->run->checks_function)
        guards_emit_for_function(block);
    lock_calls_emit(block);
    if (strings_run_in_bulk(original))
        strings_emit_bulk(portion);
    if (allocation)
        note_allocation_request();
    if (portion_continues_instruction(portion))
        emit_rest_of_instruction(portion, checks);
    else
        emit_steps(original, portion, checks);
    endings_emit_accesses(original, portion);
    Bool returns = portion->run->next == LEAVES_BY_RETURN && !portion->side_address && !allocation;
    FlagsPlace flags = cache_checks_finish(checks, returns ? FLAGS_SAVED : FLAGS_IN_PROCESSOR);
    if (allocation && !light_allocations_emit(allocation))
        visit((Exit){EXIT_ALLOCATION, .target = (Addr)allocation, .site = block});
    instructions_reclaim();
    endings_emit(original, portion, flags);
}

// Where the superblock falls into another function, the rest gets a copy of its own.
static Code *emit_superblock(const Original *original, LinkKind kind)
{
    Range code = original->code;
    code_cache_make_room(HOT);
    code_cache_make_room(COLD);
    ways_lead_here((Way){code.start, kind});
    original->portions->is_fetched = kind == FETCHED_BODY;
    live_flags_set_owner(code.start);
    Code *start = code_here();
    if (original->needs_check)
        guards_emit_for_code(code);
    for (const Portion *portion = original->portions;; portion++) {
        emit_portion(original, portion);
        if (portion->is_last || portion->run->next != LEAVES_NOT)
            break;
    }
    links_add(code.start, kind, start);
    if (VG_PGROUNDDN(code.end - 1) != VG_PGROUNDDN(code.start))
        links_watch(code.end - 1);
    if (original->outline.stub.slot)
        links_rely_on(original->outline.stub.code.start);
    return start;
}

Code *copies_body(Addr address, LinkKind kind)
{
    Code *body = links_find(address, kind);
    if (body || links_find(address, NO_BODY))
        return body;
    Original original;
    last_refusal = originals_read(address, frame_function(callstack_running_top()), &original);
    if (last_refusal) {
        if (code_is_runnable(address))
            links_add(address, NO_BODY, gate_from_core());
        return NULL;
    }
    body = emit_superblock(&original, kind);
    if (options.trace_copies)
        listing_print("the copy", original.code, body);
    return body;
}

Refusal copies_last_refusal(void)
{
    return last_refusal;
}

Code *copies_entry(Addr address, LinkKind kind, Function *callee)
{
    Code *entry = links_find(address, kind);
    if (entry)
        return entry;
    code_cache_make_room(HOT);
    code_cache_make_room(COLD);
    live_flags_set_owner(address);
    Bool are_flags_needed = flags_are_live(address, BY_PROGRAM);
    entry = code_here();
    frames_emit_entry(kind, address, callee, are_flags_needed);
    ways_emit_jump(way_to(address));
    links_add(address, kind, entry);
    if (options.trace_copies)
        listing_print("an entry", (Range){address, address}, entry);
    return entry;
}

Bool copies_make_room(void)
{
    if (!code_cache_is_full() && !computed_is_full())
        return False;
    code_cache_empty();
    links_forget_all();
    computed_forget_all();
    faults_forget_all();
    ways_forget();
    times_emptied++;
    return True;
}

UInt copies_times_emptied(void)
{
    return times_emptied;
}
