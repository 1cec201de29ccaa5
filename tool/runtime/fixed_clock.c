// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/fixed_clock.h"

#include "pub_tool_threadstate.h"
#include "tool/runtime/threads.h"

static Long elapsed, busy;
static Long *busy_in; // by ThreadId
static ULong charged; // instructions

void fixed_clock_init(void)
{
#if !defined(VGA_amd64)
    if (options.fixed_clock && !inheritance_is_from_exec(&options.inherited))
        options_refuse("--fixed-clock=yes", "It is only for 64-bit programs on x86.");
    if (options.fixed_clock)
        VG_(umsg)("Warning: a 32-bit program sees the real clocks, even with --fixed-clock=yes.\n");
    options.fixed_clock = False;
#endif
    busy_in = VG_(calloc)("arcgrind.clock", VG_N_THREADS, sizeof *busy_in);
    elapsed = options.inherited.fixed_time;
    busy = options.inherited.fixed_busy_time;
}

void fixed_clock_start_thread(ThreadId tid)
{
    busy_in[tid] = 0;
}

static void spend(ThreadId tid, Long time)
{
    elapsed += time;
    busy += time;
    busy_in[tid] += time;
}

void fixed_clock_charge_until(ThreadId tid, ULong clock)
{
    Long more = (Long)(callstack_instructions_before() + clock - charged);
    if (more <= 0)
        return;
    spend(tid, more);
    charged += more;
}

void fixed_clock_charge(ThreadId tid)
{
    fixed_clock_charge_until(tid, callstack_instructions());
}

void fixed_clock_enter_child(ThreadId tid)
{
    busy = busy_in[tid] = 0;
}

void fixed_clock_hand_over(Inheritance *inheritance)
{
    inheritance->fixed_time = MIN(elapsed, OPTION_NO_LIMIT);
    inheritance->fixed_busy_time = busy;
}

// Without instrumentation, the readings are all that moves the clock.
void fixed_clock_tick(ThreadId tid)
{
    enum { UNCOUNTED_STEP = 1000 };
    spend(tid, threads_are_instrumented() ? 1 : UNCOUNTED_STEP);
}

Long fixed_clock_elapsed(void)
{
    return elapsed;
}

Long fixed_clock_busy(void)
{
    return busy;
}

Long fixed_clock_busy_in(ThreadId tid)
{
    return busy_in[tid];
}

void fixed_clock_advance_to(Long time)
{
    elapsed = MAX(elapsed, time);
}
