// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/ways.h"

#include "tool/direct/clocks.h"
#include "tool/direct/gates.h"
#include "tool/direct/live_flags.h"

enum { JUMP_SIZE = 5, HOLE_SIZE = 4 };

typedef struct {
    Hole hole;
    Way way;
    Exit *exit; // NULL if it was linked at once
} Emitted;

static Emitted last_jump, last_branch;

static Emitted link(Hole hole, Way way)
{
    return (Emitted){hole, way, links_fill(hole, way.target, way.kind)};
}

void ways_emit_jump(Way way)
{
    last_jump = link(jump(NULL), way);
}

void ways_emit_branch(Condition condition, Way way)
{
    last_branch = link(jump_if(condition, NULL), way);
}

static const Code *yield_at(Addr target)
{
    return gates_stub_for((Exit){EXIT_LINK, .target = target}, FLAGS_IN_PROCESSOR, NULL);
}

//     mov rcx, SAVED;  turn to C
static void emit_yield(Addr target, Operand saved_rcx)
{
    load(RCX, saved_rcx);
    jump(yield_at(target));
}

//             mov r10, rcx;  the budget in rcx;  jrcxz spent;  mov rcx, r10;  jmp target
//     spent:  yield
static void emit_loop_without_flags(Way way)
{
    load(SCRATCH, in(RCX));
    clocks_emit_budget_left(RCX);
    Code *if_spent = skip_if_rcx_is_zero();
    load(RCX, in(SCRATCH));
    link(jump(NULL), way);
    skip_ends(if_spent);
    emit_yield(way.target, in(SCRATCH));
}

//     movq r10, mm0;  test r10, r10;  js target;  turn to C
void ways_emit_loop(Way way)
{
    if (flags_are_live(way.target, BY_PROGRAM_OR_HANDLER)) {
        emit_loop_without_flags(way);
        return;
    }
    mmx_store(in(SCRATCH), MM0);
    test(WORD64, SCRATCH);
    link(jump_if(NEGATIVE, NULL), way);
    jump(yield_at(way.target));
}

const Code *ways_emit_yield_with_rcx(Addr target)
{
    const Code *start = code_here();
    emit_yield(target, variable(&machine.own[RCX]));
    return start;
}

//     the budget in rcx;  jrcxz yield;  mov rcx, [own.rcx];  jmp target
void ways_emit_loop_with_rcx(Addr target, const Code *yield)
{
    clocks_emit_budget_left(RCX);
    skip_back_if_rcx_is_zero(yield);
    restore_register(RCX);
    ways_emit_jump(way_to(target));
}

static void drop(const Emitted *way)
{
    if (way->exit)
        way->exit->hole = 0;
}

// The branch takes over the target of the jump that follows it.
static void turn_branch_around(void)
{
    drop(&last_branch);
    last_branch.hole[-1] ^= 1;
    fill(last_branch.hole, hole_target(last_jump.hole));
    if (last_jump.exit)
        last_jump.exit->hole = code_offset(last_branch.hole);
}

static Bool may_lead_to(const Emitted *emitted, Way body)
{
    return emitted->way.target == body.target && (body.kind == BODY || emitted->way.kind != BODY);
}

void ways_lead_here(Way body)
{
    Bool ends_in_jump = last_jump.hole && last_jump.hole + HOLE_SIZE == code_here();
    if (ends_in_jump && may_lead_to(&last_jump, body)) {
        drop(&last_jump);
        code_take_back(code_here() - JUMP_SIZE);
    } else if (ends_in_jump && may_lead_to(&last_branch, body) &&
               last_branch.hole + JUMP_SIZE == last_jump.hole) {
        turn_branch_around();
        code_take_back(code_here() - JUMP_SIZE);
    }
    ways_forget();
}

void ways_forget(void)
{
    last_jump = last_branch = (Emitted){0};
}
