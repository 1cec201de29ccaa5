// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/endings.h"

#include "pub_tool_vki.h"
#include "tool/direct/branch_checks.h"
#include "tool/direct/clocks.h"
#include "tool/direct/computed.h"
#include "tool/direct/frames.h"
#include "tool/direct/instructions.h"
#include "tool/direct/live_flags.h"
#include "tool/direct/strings.h"
#include "tool/direct/ways.h"
#include "tool/runtime/simulators.h"

enum { JUMP_IF_RCX_IS_ZERO = 3, SHORT_BRANCHES = 0xE0 };

static Bool is_computed(const Portion *portion)
{
    return portion->is_last && !portion->next_address && portion->run->next != LEAVES_BY_RETURN;
}

static Bool is_call(const Decoded *decoded)
{
    return decoded->flow == FLOW_CALL || decoded->flow == FLOW_COMPUTED_CALL;
}

Bool endings_count_block(const Portion *portion)
{
    return portion->run->next == LEAVES_BY_CALL || portion->run->next == LEAVES_BY_RETURN;
}

void endings_emit_accesses(const Original *original, const Portion *portion)
{
    const Step *last = portion->last;
    if (is_computed(portion))
        instructions_load_target(last, original->outline.stub.slot);
    if (!portion->block->probe_count ||
        (last->decoded.flow != FLOW_RETURN && !is_call(&last->decoded)))
        return;
    instructions_free(1 << SCRATCH);
    instructions_may_fault(last, NO_REG);
    if (last->decoded.flow == FLOW_RETURN)
        load(SCRATCH, at(RSP, 0));
    else
        store(at(RSP, -CALL_PUSH_SIZE), SCRATCH);
}

// With lanes, the budget is also checked once in every page: see clocks.c.
static Bool needs_budget(const Original *original, const Portion *portion, Addr target)
{
    return target < portion->block->code.end ||
           (clocks_have_lanes() && VG_PGROUNDDN(target) != VG_PGROUNDDN(original->code.start));
}

static void emit_tail_call(const Block *site, Addr target)
{
    frames_emit_site(site);
    links_fill(jump(NULL), target, ENTRY_BY_JUMP);
}

// A line that has just been fetched is the newest of its set, and to fetch it again changes
// nothing.
static Way way_from(const Portion *portion, Addr target)
{
    Bool stays_in_line =
        options.cache_sim && portion->run->next != LEAVES_BY_CALL &&
        simulators_code_line(target) == simulators_code_line(step_end(portion->last) - 1);
    return (Way){target, stays_in_line ? FETCHED_BODY : BODY};
}

static void emit_way(const Original *original, const Portion *portion, Leaving leaving, Addr target)
{
    if (leaving == LEAVES_BY_JUMP)
        emit_tail_call(portion->block, target);
    else if (needs_budget(original, portion, target))
        ways_emit_loop(way_from(portion, target));
    else
        ways_emit_jump(way_from(portion, target));
}

// Returns the jump that is taken if the side exit is not.
//
//     SHORT_BRANCH 1f;  jmp passed;  1:
static Hole branch_on_rcx(UInt kind)
{
    code_byte(SHORT_BRANCHES | kind);
    code_byte(0);
    Code *if_taken = code_here();
    Hole passed = jump(NULL);
    skip_ends(if_taken);
    return passed;
}

// VEX's side exit is always for the condition that is not negated. That of an atomic instruction,
// which VEX may have to try again, is never taken here.
static void emit_side_exit(const Original *original, const Portion *portion)
{
    const Decoded *last = &portion->last->decoded;
    Addr target = portion->side_address;
    if (last->flow != FLOW_BRANCH && !last->repeats)
        return;
    Bool tests_count = last->repeats && target != portion->last->address;
    Condition condition = last->repeats ? last->condition : last->condition & ~1U;
    Hole passed;
    if (tests_count || last->tests_rcx) {
        passed = branch_on_rcx(tests_count ? JUMP_IF_RCX_IS_ZERO : last->condition);
    } else if (options.branch_sim || portion->run->side != LEAVES_NOT ||
               needs_budget(original, portion, target)) {
        passed = jump_if(condition ^ 1, NULL);
    } else {
        ways_emit_branch(condition, way_from(portion, target));
        return;
    }
    branch_checks_emit(portion, True, target);
    emit_way(original, portion, portion->run->side, target);
    ways_forget();
    fill(passed, code_here());
}

static void pass_side_exit(const Portion *portion)
{
    if (portion->block->flags & BLOCK_COUNTS_PASSES)
        count_without_flags(portion->block->slot + 1);
    branch_checks_emit(portion, False, portion->next_address);
    Bool has_tested_count =
        portion->last->decoded.repeats && portion->side_address != portion->last->address;
    // A portion that follows makes the turn itself, after it has noted its addresses.
    if (has_tested_count && portion->is_last)
        strings_emit_turn(portion->last);
}

//     lea r10, [r11 + S];  call ENTRY;  the landing
static void emit_call(const Original *original, const Portion *portion)
{
    const Block *site = portion->block;
    if (is_computed(portion)) {
        computed_emit_lookup(site, !site->probe_count);
        instructions_may_fault(portion->last, RCX);
        computed_emit_call();
    } else {
        frames_emit_site(site);
        instructions_may_fault(portion->last, NO_REG);
        links_fill(call(NULL), portion->next_address, ENTRY_BY_CALL);
    }
    frames_emit_landing(site, flags_are_live(site->code.end, BY_PROGRAM));
    emit_way(original, portion, LEAVES_NOT, site->code.end);
}

//     save the flags;  mov r10, [rsp];  inc [r11 + SLOT]
static void emit_return_of(const Portion *portion, FlagsPlace flags)
{
    const Block *site = portion->block;
    if (flags == FLAGS_IN_PROCESSOR)
        save_flags(SCRATCH);
    instructions_may_fault(portion->last, NO_REG);
    load(SCRATCH, at(RSP, 0));
    if (!instructions_are_counted())
        increment(WORD64, counter(site->slot));
    frames_emit_return(site, portion->last->decoded.distance);
}

// After a load of the stack pointer, any target may mean another activation.
static void emit_computed_jump(const Original *original, const Portion *portion)
{
    const Block *site = portion->block;
    if (function_is_skipped_stub(site->function) || original->outline.load_of_sp.statement >= 0) {
        ComputedJump record = {{EXIT_COMPUTED_JUMP, .site = site}, portion->run->region};
        gates_emit_exit(code_add_data(&record, sizeof record), FLAGS_IN_PROCESSOR);
        return;
    }
    computed_emit_lookup(site, !site->probe_count);
    computed_emit_jump(site, portion->run->region);
}

// A call to the next instruction only reads the program counter.
static void push_next_address(const Step *step)
{
    load_constant(SCRATCH, step_end(step));
    instructions_may_fault(step, NO_REG);
    push(SCRATCH);
}

void endings_emit(const Original *original, const Portion *portion, FlagsPlace flags)
{
    if (portion->side_address) {
        emit_side_exit(original, portion);
        pass_side_exit(portion);
    }
    if (is_computed(portion))
        branch_checks_emit_indirect(portion->block);
    switch (portion->run->next) {
    case LEAVES_BY_CALL:
        emit_call(original, portion);
        break;
    case LEAVES_BY_RETURN:
        emit_return_of(portion, flags);
        break;
    case LEAVES_IF_FAR:
        emit_computed_jump(original, portion);
        break;
    case LEAVES_BY_JUMP:
        emit_tail_call(portion->block, portion->next_address);
        break;
    case LEAVES_NOT:
        if (is_call(&portion->last->decoded))
            push_next_address(portion->last);
        if (portion->is_last)
            emit_way(original, portion, LEAVES_NOT, portion->next_address);
        break;
    }
}
