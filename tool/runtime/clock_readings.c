// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/clock_readings.h"

#if defined(VGA_amd64)

#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "tool/runtime/clock_waits.h"
#include "tool/runtime/fastpath.h"
#include "tool/runtime/fixed_clock.h"
#include "tool/runtime/threads.h"

enum { PER_MICROSECOND = 1000, PER_TICK = 10000000 };

static Long take_reading(ThreadId tid, Int clock)
{
    clock_waits_notice_timers();
    fixed_clock_tick(tid);
    return clock_waits_now(tid, clock);
}

static struct vki_timeval timeval_of(Long time)
{
    return (struct vki_timeval){time / NANOSECONDS, time % NANOSECONDS / PER_MICROSECOND};
}

static void set_result(ThreadId tid, Long value)
{
    VG_(set_shadow_regs_area)(tid, 0, offsetof(VexGuestArchState, guest_RAX), sizeof value,
                              (const UChar *)&value);
}

static void replace_usage(ThreadId tid, Int who, struct vki_rusage *usage)
{
    Int clock = who == VKI_RUSAGE_SELF ? VKI_CLOCK_PROCESS_CPUTIME_ID : VKI_CLOCK_THREAD_CPUTIME_ID;
    usage->ru_utime = timeval_of(who == VKI_RUSAGE_CHILDREN ? 0 : take_reading(tid, clock));
    usage->ru_stime = timeval_of(0);
}

void clock_readings_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result)
{
    if (sr_isError(result))
        return;
    if (number == __NR_clock_gettime) {
        Long time = take_reading(tid, (Int)arguments[0]);
        *(struct vki_timespec *)arguments[1] =
            (struct vki_timespec){time / NANOSECONDS, time % NANOSECONDS};
    } else if (number == __NR_gettimeofday && arguments[0]) {
        *(struct vki_timeval *)arguments[0] = timeval_of(take_reading(tid, VKI_CLOCK_REALTIME));
    } else if (number == __NR_time) {
        Long seconds = take_reading(tid, VKI_CLOCK_REALTIME) / NANOSECONDS;
        if (arguments[0])
            *(Long *)arguments[0] = seconds;
        set_result(tid, seconds);
    } else if (number == __NR_times) {
        set_result(tid, take_reading(tid, VKI_CLOCK_MONOTONIC) / PER_TICK);
        if (arguments[0])
            *(struct vki_tms *)arguments[0] =
                (struct vki_tms){.tms_utime = fixed_clock_busy() / PER_TICK};
    } else if (number == __NR_getrusage) {
        replace_usage(tid, (Int)arguments[0], (struct vki_rusage *)arguments[1]);
    }
}

// It is the time at which the block began. A copy has counted the block by now, and a translation
// has not.
ULong clock_readings_rdtsc(void)
{
    ThreadId tid = VG_(get_running_tid)();
    Registers registers;
    VG_(get_shadow_regs_area)(tid, (UChar *)&registers, 1, 0, sizeof registers);
    ULong cost[MAX_STATIC_EVENTS] = {0};
    if (registers.counted && !registers.unfinished)
        block_add_cost(registers.counted, 1, cost);
    if (threads_are_instrumented())
        fixed_clock_charge_until(tid, registers.clock[IR_INDEX] - cost[IR_INDEX]);
    return take_reading(tid, VKI_CLOCK_MONOTONIC);
}

void clock_readings_rdtscp(VexGuestArchState *guest)
{
    ULong time = clock_readings_rdtsc();
    guest->guest_RAX = (UInt)time;
    guest->guest_RDX = time >> 32;
    guest->guest_RCX = 0; // the processor's number
}

#else

void clock_readings_after_syscall(ThreadId tid UNUSED, UInt number UNUSED,
                                  const UWord *arguments UNUSED, SysRes result UNUSED)
{
}

#endif
