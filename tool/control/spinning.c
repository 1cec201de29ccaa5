// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/spinning.h"

#include "callstack.h"
#include "pub_tool_machine.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/arch.h"
#include "tool/control/turns.h"
#include "tool/runtime/timeline_locks.h"
#include "tool/runtime/timeline_sync.h"

// Locks and channels pause up to about 130 times before they block, and pools yield about 30 times.
enum { MOST_PAUSES = 200, MOST_YIELDS = 40, LONGEST_TURN = 500 };
enum { SHORTEST_SLICE = 50000, STATES_KEPT = 8, STACK_BELOW = 128, STACK_ABOVE = 512 };

// Pauses or yields with hardly any work between them.
typedef struct {
    ULong last;
    UInt count;
} Streak;

struct SpinWatch {
    Streak pauses, yields;
    ULong last_stop, last_try;
    UInt tries;                // pauses and yields since it last blocked, or worked for long
    UWord states[STATES_KEPT]; // hashes, from the ends of its latest time slices
    UInt state_count;
};

static struct SpinWatch *watch_of(TimelineThread *thread)
{
    if (!thread->spin_watch)
        thread->spin_watch = allocate_forever(sizeof *thread->spin_watch);
    return thread->spin_watch;
}

static void report(Bool is_in_syscall)
{
    const Frame *frame = callstack_running_top();
    while (frame_below(frame)->arc &&
           (is_in_syscall || timeline_locks_is_wrapper(frame_function(frame)->symbol))) {
        frame = frame_below(frame);
        is_in_syscall = False;
    }
    timeline.running->spins_in = frame_function(frame)->symbol;
}

static UInt extend(Streak *streak)
{
    ULong now = timeline.running->clock;
    streak->count = now - streak->last <= LONGEST_TURN ? streak->count + 1 : 1;
    streak->last = now;
    return streak->count;
}

// The core stops the code right after such an instruction.
static Bool follows_pause(Addr address)
{
#if defined(VGA_arm64)
    static const UChar pause[] = {0x3F, 0x20, 0x03, 0xD5}; // yield
#else
    static const UChar pause[] = {0xF3, 0x90};
#endif
    address -= sizeof pause;
    return VG_(am_is_valid_for_client)(address, sizeof pause, VKI_PROT_READ) &&
           VG_(memcmp)((const void *)address, pause, sizeof pause) == 0;
}

// Of the registers, without the scheduler's counter that precedes them, and the top of the stack.
static UWord hash_state(ThreadId tid)
{
    enum { SKIPPED = 16 };
    UWord words[(sizeof(VexGuestArchState) - SKIPPED) / sizeof(UWord)], hash = 0;
    VG_(get_shadow_regs_area)(tid, (UChar *)words, 0, SKIPPED, sizeof words);
    for (UInt i = 0; i < COUNT_OF(words); i++)
        hash = hash_mix(hash, words[i]);
    Range readable = {0, 0};
    Addr sp = VG_(get_SP)(tid);
    for (Addr place = sp - STACK_BELOW; place < sp + STACK_ABOVE; place += sizeof(Addr))
        hash = hash_mix(hash, arch_read_word(place, &readable));
    return hash;
}

// A thread that is in the same state after a whole time slice has done nothing in it.
static Bool repeats_state(struct SpinWatch *watch, ThreadId tid)
{
    UWord state = hash_state(tid);
    Bool repeats = False;
    for (UInt i = 0; i < MIN(watch->state_count, STATES_KEPT); i++)
        repeats |= watch->states[i] == state;
    watch->states[watch->state_count++ % STATES_KEPT] = state;
    return repeats;
}

static void note_try(struct SpinWatch *watch, Bool tries_again)
{
    TimelineThread *thread = timeline.running;
    ULong since = thread->clock - watch->last_try;
    if (tries_again) {
        watch->tries = since < SHORTEST_SLICE ? watch->tries + 1 : 1;
        watch->last_try = thread->clock;
    }
    if (tries_again && watch->tries <= MOST_PAUSES + MOST_YIELDS)
        turns_give_way(thread);
    else if (tries_again || since > LONGEST_TURN)
        turns_go_on(thread);
}

void spinning_code_stopped(void)
{
    TimelineThread *thread = timeline.running;
    if (!timeline_has_threads())
        return;
    Bool pauses = follows_pause(VG_(get_IP)(thread->tid));
    if (pauses)
        turns_note_spin(thread);
    if (thread->is_idle)
        return;
    struct SpinWatch *watch = watch_of(thread);
    Bool is_long = thread->clock - watch->last_stop >= SHORTEST_SLICE;
    watch->last_stop = thread->clock;
    note_try(watch, pauses);
    const SyncFunction *sync = pauses ? timeline_sync_enclosing() : NULL;
    if (sync && sync->kind == SYNC_LOCK)
        timeline_locks_note_contention();
    if (!thread->spins_in && (pauses ? extend(&watch->pauses) > MOST_PAUSES
                                     : is_long && repeats_state(watch, thread->tid)))
        report(False);
}

void spinning_before_syscall(UInt number)
{
    TimelineThread *thread = timeline.running;
    turns_go_on(thread);
    if (thread->is_idle || !timeline_has_threads())
        return;
    struct SpinWatch *watch = watch_of(thread);
    if (number != __NR_sched_yield) {
        *watch = (struct SpinWatch){.last_stop = watch->last_stop};
        return;
    }
    turns_note_spin(thread);
    note_try(watch, True);
    if (extend(&watch->yields) > MOST_YIELDS)
        report(True);
}

void spinning_note_giving_way(void)
{
    watch_of(timeline.running)->last_try = timeline.running->clock;
    turns_give_way(timeline.running);
}
