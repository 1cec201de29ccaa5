// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/timeline_process.h"

#include "pub_tool_threadstate.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/arch.h"
#include "tool/base/syscalls.h"
#include "tool/control/spinning.h"
#include "tool/control/turns.h"
#include "tool/runtime/threads.h"
#include "tool/runtime/timeline_locks.h"
#include "tool/runtime/timeline_sync.h"

enum { NR_FUTEX_TIME64 = 422, WITHOUT_WAITING = 1, MANY_THREADS = 1 << 20 };

typedef struct {
    const HChar *name;
    UInt number;
    enum { OTHER, READS, WRITES } transfer; // such a call does not block on a regular file
} Blocker;

#define ALWAYS(call)                                                                               \
    {                                                                                              \
#call, __NR_##call, OTHER                                                                  \
    }
#define READING(call)                                                                              \
    {                                                                                              \
#call, __NR_##call, READS                                                                  \
    }
#define WRITING(call)                                                                              \
    {                                                                                              \
#call, __NR_##call, WRITES                                                                 \
    }

static const Blocker blockers[] = {
    READING(read),       READING(readv),        WRITING(write),          WRITING(writev),
    ALWAYS(nanosleep),   ALWAYS(ppoll),         ALWAYS(clock_nanosleep), ALWAYS(pselect6),
    ALWAYS(epoll_pwait), ALWAYS(rt_sigsuspend), ALWAYS(rt_sigtimedwait), ALWAYS(flock),
    ALWAYS(fsync),       ALWAYS(fdatasync),     ALWAYS(wait4),           ALWAYS(waitid),
    ALWAYS(accept4),     ALWAYS(connect),       ALWAYS(recvfrom),        ALWAYS(recvmsg),
    ALWAYS(sendto),      ALWAYS(sendmsg),
#if !defined(VGA_arm64)
    ALWAYS(poll),        ALWAYS(select),        ALWAYS(epoll_wait),      ALWAYS(pause),
#endif
#if defined(VGA_x86)
    ALWAYS(waitpid),
#else
    ALWAYS(accept),
#endif
};

static TimelineThread *select_thread(ThreadId tid)
{
    threads_select(tid);
    callstack_update_timeline();
    return threads_settings(tid)->timeline;
}

void timeline_code_stopped(ThreadId tid)
{
    if (threads_exists(tid) && select_thread(tid) == timeline.running)
        spinning_code_stopped();
}

static Bool is_futex(UInt number)
{
    return number == __NR_futex || (VG_WORDSIZE == 4 && number == NR_FUTEX_TIME64);
}

// Under a known function, a futex is either a lock's or has been recorded as what it stands for.
static void before_futex(TimelineThread *thread, const UWord *arguments)
{
    UInt command = arguments[1] & ~(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME);
    Bool waits = command == VKI_FUTEX_WAIT || command == VKI_FUTEX_WAIT_BITSET;
    Bool requeues = command == VKI_FUTEX_REQUEUE || command == VKI_FUTEX_CMP_REQUEUE;
    Bool wakes = command == VKI_FUTEX_WAKE || command == VKI_FUTEX_WAKE_BITSET ||
                 command == VKI_FUTEX_WAKE_OP || requeues;
    const SyncFunction *sync = timeline_sync_enclosing();
    thread->contends = waits && sync && sync->kind == SYNC_LOCK;
    if (waits && (!sync || sync->kind > SYNC_TRY_OMP_LOCK))
        timeline_add_syscall(thread, "futex");
    if (!timeline_has_threads())
        return;
    UInt count = (UInt)arguments[2];
    if (waits)
        turns_note_absence(thread, arguments[0]);
    if (wakes && thread == timeline.running && (turns_note_wake(arguments[0], count) || !sync))
        spinning_note_giving_way();
    if (sync)
        return;
    if (waits)
        timeline_add_ordering(thread, ORDER_WAIT, thread->futex = arguments[0], 0);
    if (wakes)
        timeline_add_ordering(thread, ORDER_WAKE, arguments[0],
                              requeues || count >= MANY_THREADS ? WAKES_ALL : MAX(count, 1));
}

static Ordering *order_by_pipe(const TimelineThread *thread, OrderKind kind, ULong pipe, UInt bytes)
{
    Ordering *ordering = timeline_add_ordering(thread, kind, pipe, bytes);
    if (ordering)
        ordering->stamp = syscalls_nanoseconds(VKI_CLOCK_MONOTONIC);
    return ordering;
}

// A write is recorded before it is made, since its reader may return first.
static void before_transfer(TimelineThread *thread, const Blocker *call, const UWord *arguments)
{
    enum { DEVICE_SHIFT = 40 };
    struct vg_stat status;
    if (syscalls_fstat((Int)arguments[0], &status) != 0 || VKI_S_ISREG(status.mode))
        return;
    timeline_add_syscall(thread, call->name);
    if (!VKI_S_ISFIFO(status.mode) || !arguments[2])
        return;
    ULong pipe = status.ino ^ status.dev << DEVICE_SHIFT;
    if (call->transfer == READS)
        thread->pipe = pipe;
    else if (order_by_pipe(thread, ORDER_SEND, pipe, 0))
        thread->sending = VG_(sizeXA)(timeline.orderings);
}

static void after_transfer(const TimelineThread *thread, UInt bytes)
{
    if (thread->pipe)
        order_by_pipe(thread, ORDER_RECEIVE, thread->pipe, bytes);
    if (thread->sending)
        ELEMENT(Ordering, timeline.orderings, thread->sending - 1).value = bytes;
}

static Bool only_polls(UInt number, const UWord *arguments)
{
    return (number == __NR_wait4 && (arguments[2] & WITHOUT_WAITING)) ||
           (number == __NR_waitid && (arguments[3] & WITHOUT_WAITING));
}

static Bool starts_thread(UInt number, const UWord *arguments)
{
    return number == __NR_clone && (arguments[0] & VKI_CLONE_THREAD);
}

static void forget_syscall(TimelineThread *thread)
{
    thread->futex = 0;
    thread->contends = False;
    thread->pipe = 0;
    thread->sending = 0;
}

void timeline_before_syscall(ThreadId tid, UInt number, const UWord *arguments)
{
    TimelineThread *thread = select_thread(tid);
    forget_syscall(thread);
    turns_note_absence(thread, 0);
    if (thread == timeline.running)
        spinning_before_syscall(number);
    if (thread->is_idle)
        return;
    if (starts_thread(number, arguments) && thread == timeline.running) {
        turns_note_start();
        spinning_note_giving_way();
    }
    if (is_futex(number))
        before_futex(thread, arguments);
    for (const Blocker *call = blockers; call < blockers + COUNT_OF(blockers); call++) {
        if (call->number == number && call->transfer != OTHER)
            before_transfer(thread, call, arguments);
        else if (call->number == number && !only_polls(number, arguments))
            timeline_add_syscall(thread, call->name);
    }
}

// The pid of the child whose end the call has reported, or 0.
static UWord ended_child(UInt number, const UWord *arguments, UWord result)
{
    enum { STOPPED = 0x7F, LAST_WAY_TO_END = 3 };
    Bool is_wait = number == __NR_wait4;
#if defined(VGA_x86)
    is_wait |= number == __NR_waitpid;
#endif
    if (is_wait)
        return arguments[1] && result && (*(const Int *)arguments[1] & STOPPED) == STOPPED ? 0
                                                                                           : result;
    const vki_siginfo_t *info = number == __NR_waitid ? (const vki_siginfo_t *)arguments[2] : NULL;
    return info && info->si_code <= LAST_WAY_TO_END ? info->_sifields._sigchld._pid : 0;
}

// A futex whose value changed just before the wait has been woken too.
void timeline_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result)
{
    TimelineThread *thread = threads_settings(tid)->timeline;
    turns_note_return(thread);
    if (is_futex(number) && thread->futex) {
        Bool is_woken = !sr_isError(result) || sr_Err(result) == VKI_EAGAIN;
        timeline_add_ordering(thread, is_woken ? ORDER_WOKEN : ORDER_GIVE_UP, thread->futex, 0);
        timeline_sync_close_scope(thread);
    }
    if (thread->contends && select_thread(tid) == timeline.running)
        timeline_locks_note_contention();
    if (!sr_isError(result))
        after_transfer(thread, (UInt)sr_Res(result));
    forget_syscall(thread);
    UWord child = sr_isError(result) ? 0 : ended_child(number, arguments, sr_Res(result));
    if (child)
        timeline_add_ordering(thread, ORDER_REAP, child, 0);
}

void timeline_note_fork(ThreadId tid, Lineage lineage)
{
    lineage_enter_child(&lineage);
    timeline_add_ordering(select_thread(tid), ORDER_FORK, lineage.process, 0);
}

void timeline_forked_child(ThreadId tid)
{
    TimelineThread *survivor = select_thread(tid);
    timeline_locks_settle(survivor);
    timeline_locks_clear();
    timeline_enter_child(survivor);
    turns_enter_child();
}

void timeline_end_image(void)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        if (threads_exists(tid) && select_thread(tid) == timeline.running)
            callstack_cut_timeline(False);
    for (Word i = 0; i < VG_(sizeXA)(timeline.threads); i++)
        timeline_locks_settle(ELEMENT(TimelineThread *, timeline.threads, i));
}
