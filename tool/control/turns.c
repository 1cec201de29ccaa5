// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/turns.h"

#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/arch.h"
#include "tool/base/syscalls.h"
#include "tool/runtime/threads.h"

enum { SHORT_SLICE = 100 }; // blocks
// In instructions. The margin grows by a share of all that have run in step.
enum { FIRST_MARGIN = SHORT_SLICE * INSTRUCTIONS_PER_BLOCK, MARGIN_SHARE = 16 };
enum { LONGEST_IN_STEP = 25000000 };
// The process earns credit by running instructions, and each start or wake uses some.
enum { PRICE = 10000000, MOST_IN_A_ROW = 500 };
// A thread that is held back again and again first yields its core, then naps, and at last gives
// up. A wake can miss its sleeper, as when their masks differ or the futex has its old value again.
enum { MOST_YIELDS = 20, MOST_NAPS = 5000, NAP_NANOSECONDS = 50000 };

static const TimelineThread *giving_way; // or NULL
static ULong times_given_way;

// Of the process, in instructions.
static ULong in_step_since, credit_used;
static ULong most_progress;
static Bool is_in_step;
static ULong real_turns;

static TimelineThread *thread_with(ThreadId tid)
{
    return threads_exists(tid) ? threads_settings(tid)->timeline : NULL;
}

static ULong instructions_in_step(void)
{
    return timeline.instructions - in_step_since;
}

static Bool has_credit(void)
{
    return credit_used < timeline.instructions + (ULong)PRICE * MOST_IN_A_ROW;
}

// Adds to the progress of the thread that has run last.
static void note_progress(TimelineThread *next)
{
    static TimelineThread *last;
    static ULong instructions;
    if (last) {
        last->turn.progress += timeline.instructions - instructions;
        most_progress = MAX(most_progress, last->turn.progress);
    }
    instructions = timeline.instructions;
    last = next;
}

static void fall_into_step(void)
{
    credit_used = MAX(credit_used, timeline.instructions) + PRICE;
    in_step_since = timeline.instructions;
    note_progress(NULL);
    most_progress = 0;
    is_in_step = True;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        if (thread_with(tid))
            thread_with(tid)->turn.progress = 0;
}

void turns_note_absence(TimelineThread *thread, Addr futex)
{
    thread->turn.is_absent = True;
    thread->turn.futex = futex;
}

void turns_note_spin(TimelineThread *thread)
{
    thread->turn.progress = most_progress;
}

void turns_note_start(void)
{
    if (has_credit())
        fall_into_step();
}

// Returns how many of the futex's sleepers it has changed.
static UInt set_absent(Addr futex, UInt count, Bool is_absent)
{
    UInt changed = 0;
    for (ThreadId tid = 1; tid < VG_N_THREADS && changed < count; tid++) {
        TimelineThread *thread = thread_with(tid);
        if (thread && thread->turn.futex == futex && thread->turn.is_absent != is_absent) {
            thread->turn.is_absent = is_absent;
            changed++;
        }
    }
    return changed;
}

Bool turns_note_wake(Addr futex, UInt count)
{
    if (!has_credit() || !set_absent(futex, count, False))
        return False;
    fall_into_step();
    return True;
}

// Its system call, if any, does not block.
void turns_give_way(TimelineThread *thread)
{
    thread->turn.is_absent = False;
    giving_way = thread;
    times_given_way++;
}

void turns_go_on(const TimelineThread *thread)
{
    if (giving_way == thread)
        giving_way = NULL;
}

// The system may have woken this sleeper in the place of the one that was expected.
void turns_note_return(TimelineThread *thread)
{
    Turn *turn = &thread->turn;
    if (turn->is_absent && turn->futex && is_in_step)
        set_absent(turn->futex, 1, True);
    if (turn->is_absent)
        turn->progress = most_progress;
    turn->is_absent = False;
    turn->futex = 0;
}

// The blocks that the thread may run before it leads by too much.
static ULong room_for(const TimelineThread *thread)
{
    ULong slowest = thread->turn.progress;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        const TimelineThread *other = thread_with(tid);
        if (other && !other->turn.is_absent)
            slowest = MIN(slowest, other->turn.progress);
    }
    ULong limit = slowest + FIRST_MARGIN + instructions_in_step() / MARGIN_SHARE;
    return (limit - MIN(limit, thread->turn.progress)) / INSTRUCTIONS_PER_BLOCK;
}

static void limit_slice(ThreadId tid, ULong most)
{
    const PtrdiffT offset = offsetof(VexGuestArchState, host_EvC_COUNTER);
    UInt blocks;
    VG_(get_shadow_regs_area)(tid, (UChar *)&blocks, 0, offset, sizeof blocks);
    blocks = MIN(blocks, most);
    VG_(set_shadow_regs_area)(tid, 0, offset, sizeof blocks, (const UChar *)&blocks);
}

// That has taken long, so it uses half of all credit.
static void give_up(void)
{
    is_in_step = False;
    giving_way = NULL;
    credit_used += (ULong)PRICE * MOST_IN_A_ROW / 2;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        if (thread_with(tid) && thread_with(tid)->turn.futex)
            thread_with(tid)->turn.is_absent = True;
}

static void hold_back(Turn *turn)
{
    static const struct vki_timespec nap = {0, NAP_NANOSECONDS};
    turn->times_held_back = turn->last_real_turn == real_turns ? turn->times_held_back + 1 : 1;
    turn->last_real_turn = real_turns;
    if (turn->times_held_back <= MOST_YIELDS)
        syscalls_call(__NR_sched_yield, 0, 0, 0, 0);
    else
        syscalls_call(__NR_nanosleep, (UWord)&nap, 0, 0, 0);
    if (turn->times_held_back > MOST_YIELDS + MOST_NAPS)
        give_up();
}

// --dump-every-bb reads the same counter. A turn has at least one block.
void turns_code_starts(ThreadId tid)
{
    TimelineThread *thread = thread_with(tid);
    if (!thread || !timeline_has_threads() || options.dump_every_bb)
        return;
    is_in_step &= threads_are_instrumented() && instructions_in_step() < LONGEST_IN_STEP;
    note_progress(thread);
    turns_note_return(thread); // from a call that a signal has interrupted
    ULong room = is_in_step ? room_for(thread) : ~0ULL;
    if (giving_way && giving_way != thread) {
        room = thread->turn.last_hurried == times_given_way ? 0 : MIN(room, SHORT_SLICE);
        thread->turn.last_hurried = times_given_way;
    }
    if (room)
        real_turns++;
    else
        hold_back(&thread->turn);
    limit_slice(tid, MAX(room, 1));
}

void turns_enter_child(void)
{
    giving_way = NULL;
}
