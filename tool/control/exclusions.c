// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/exclusions.h"

#include "pub_tool_threadstate.h"
#include "tool/runtime/allocations.h"
#include "tool/runtime/threads.h"
#include "tool/runtime/triggers.h"

static void set_timer(ThreadSettings *thread, UInt state)
{
    Timers *timers = &thread->profile->timers;
    if (timers_are_paused(timers))
        timers->outside_in_pauses += callstack_instructions_outside() - timers->outside_since;
    timers->outside_since = callstack_instructions_outside();
    timers->calls += (state != NO_TIMER) - (thread->timer != NO_TIMER);
    timers->running += (state == TIMER_RUNNING) - (thread->timer == TIMER_RUNNING);
    thread->timer = state;
}

// The push that follows takes the change up.
static void before_call(UInt triggers)
{
    ThreadSettings *thread = threads_selected_settings();
    if (triggers & ON_CALL_SKIP)
        thread->profile->label.was_skipped = True;
    if ((triggers & ON_CALL_AWAIT_TIMER) ||
        (thread->timer != NO_TIMER && (triggers & (ON_CALL_PAUSE | ON_CALL_SKIP))))
        set_timer(thread, TIMER_STOPPED);
}

static void before_return(UInt triggers UNUSED)
{
    allocations_count_excluded();
}

// The other threads take the change up when they next run.
static void release_threads(ThreadSettings *starter)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        if (threads_exists(tid) && threads_settings(tid)->excluded_with == starter)
            threads_settings(tid)->excluded_with = NULL;
    starter->has_excluded_others = False;
}

static void after_return(UInt triggers)
{
    ThreadSettings *thread = threads_selected_settings();
    if (thread->has_excluded_others && !stacks_running()->calls.excluded_depth)
        release_threads(thread);
    if (thread->timer == NO_TIMER || !(triggers & (ON_CALL_AWAIT_TIMER | ON_RETURN_RESUME)))
        return;
    set_timer(thread, triggers & ON_CALL_AWAIT_TIMER ? NO_TIMER : TIMER_RUNNING);
    callstack_refresh();
}

void exclusions_init(void)
{
    triggers_listen_for_exclusions((ExclusionListeners){before_call, before_return, after_return});
}

Bool exclusions_cover(ThreadId tid)
{
    return callstack_is_excluded(threads_stack(tid), threads_settings(tid));
}

static const ThreadSettings *for_good(void)
{
    static const ThreadSettings no_thread;
    return &no_thread;
}

void exclusions_start_thread(ThreadId parent, ThreadId child)
{
    ThreadSettings *settings = threads_settings(child);
    if (parent == child || !threads_exists(parent)) {
        settings->excluded_with = options.inherited.is_excluded ? for_good() : NULL;
        return;
    }
    ThreadSettings *starter = threads_settings(parent);
    settings->excluded_with = starter->excluded_with;
    if (!starter->excluded_with && threads_stack(parent) && threads_stack(parent)->excluded_depth) {
        settings->excluded_with = starter;
        starter->has_excluded_others = True;
    }
}

void exclusions_enter_child(ThreadId tid)
{
    ThreadSettings *thread = threads_settings(tid);
    thread->excluded_with = exclusions_cover(tid) ? for_good() : NULL;
    thread->timer = NO_TIMER;
    thread->profile->timers = (Timers){0};
    thread->profile->label.excluded = thread->profile->label.was_skipped = 0;
}
