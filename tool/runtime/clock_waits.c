// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/clock_waits.h"

#if defined(VGA_amd64)

#include "pub_tool_aspacemgr.h"
#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/syscalls.h"
#include "tool/runtime/fixed_clock.h"

// The date is in May 2033, so that the program's files are older.
#define DATE_AT_START (2000000000 * NANOSECONDS)
#define UPTIME_AT_START (1000 * NANOSECONDS)
// A later time is as good as never, and a sum of two does not overflow.
#define LATEST (4000000000 * NANOSECONDS)
#define NO_TIME (-1LL)

// The headers of older versions lack these.
enum { NR_EPOLL_PWAIT2 = 441, NR_FUTEX_WAITV = 449, FUTEX_LOCK_PI2 = 13, TIMED_OUT = 110 };
enum { IS_ABSOLUTE = 1, ALARM = -1 };

typedef enum { NO_TIMEOUT, IN_TIMESPEC, IN_TIMEVAL, IN_MILLISECONDS, IN_ITIMERSPEC } Form;

// How a system call is told how long to wait.
typedef struct {
    Form form;
    UInt argument;
    Int error; // with which it times out, or 0 if it then returns 0
    Bool is_absolute;
    Int clock;
} Timeout;

// When something ends, by the time elapsed on the fixed clock and by the kernel's monotonic one.
typedef struct {
    Long fixed, real;
} End;

// A signal handler can wait while the call that it interrupted is about to be restarted.
enum { MOST_NESTED = 4 };

typedef struct {
    struct vki_itimerspec for_kernel; // a lone time is in the first half
    Addr original;
} Deadline;

typedef struct {
    End end; // of the system call under way
    Deadline deadlines[MOST_NESTED];
    UInt next_deadline;
} Waiter;

typedef struct {
    UInt call; // that has set it
    Int id;
    End end;
    Long interval;
} Timer;

static const Int argument_registers[] = {
    offsetof(VexGuestArchState, guest_RDI), offsetof(VexGuestArchState, guest_RSI),
    offsetof(VexGuestArchState, guest_RDX), offsetof(VexGuestArchState, guest_R10),
    offsetof(VexGuestArchState, guest_R8)};

static XArray *timers; // of Timer

static Waiter *waiter_of(ThreadId tid)
{
    static Waiter *waiters;
    if (!waiters)
        waiters = VG_(calloc)("arcgrind.waiters", VG_N_THREADS, sizeof *waiters);
    return &waiters[tid];
}

// A negative id is that of the processor time of some process or thread.
Long clock_waits_now(ThreadId tid, Int clock)
{
    enum { COARSE_DATE = 5, DATE_WITH_ALARM = 8, ATOMIC_DATE = 11, OF_A_THREAD = 4 };
    if (clock == VKI_CLOCK_THREAD_CPUTIME_ID || (clock < 0 && (clock & OF_A_THREAD)))
        return fixed_clock_busy_in(tid);
    if (clock == VKI_CLOCK_PROCESS_CPUTIME_ID || clock < 0)
        return fixed_clock_busy();
    Bool is_date = clock == VKI_CLOCK_REALTIME || clock == COARSE_DATE ||
                   clock == DATE_WITH_ALARM || clock == ATOMIC_DATE;
    return fixed_clock_elapsed() + (is_date ? DATE_AT_START : UPTIME_AT_START);
}

static Long time_of(Long seconds, Long nanoseconds)
{
    if (seconds < 0 || nanoseconds < 0 || nanoseconds >= NANOSECONDS)
        return NO_TIME; // the kernel refuses it
    return seconds >= LATEST / NANOSECONDS ? LATEST : seconds * NANOSECONDS + nanoseconds;
}

static Long read_time(Addr address, Form form)
{
    if (form == IN_MILLISECONDS)
        return (Int)address < 0 ? NO_TIME : (Int)address * (NANOSECONDS / 1000);
    address += form == IN_ITIMERSPEC ? offsetof(struct vki_itimerspec, it_value) : 0;
    const Long *pair = (const Long *)address;
    if (!VG_(am_is_valid_for_client)(address, 2 * sizeof *pair, VKI_PROT_READ))
        return NO_TIME;
    return time_of(pair[0], form == IN_TIMEVAL ? MIN(pair[1], NANOSECONDS) * 1000 : pair[1]);
}

static Long real_now(Int clock)
{
    struct vki_timespec now = {0};
    syscalls_call(__NR_clock_gettime, clock, (UWord)&now, 0, 0);
    return time_of(now.tv_sec, now.tv_nsec);
}

static End end_after(Long length)
{
    return (End){fixed_clock_elapsed() + length, real_now(VKI_CLOCK_MONOTONIC) + length};
}

static Timeout timeout_of_futex(UWord operation)
{
    UInt command = operation & ~(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME);
    Bool is_date = (operation & VKI_FUTEX_CLOCK_REALTIME) || command == VKI_FUTEX_LOCK_PI;
    Bool is_absolute = command == VKI_FUTEX_WAIT_BITSET || command == VKI_FUTEX_LOCK_PI ||
                       command == VKI_FUTEX_WAIT_REQUEUE_PI || command == FUTEX_LOCK_PI2;
    return (Timeout){is_absolute || command == VKI_FUTEX_WAIT ? IN_TIMESPEC : NO_TIMEOUT, 3,
                     TIMED_OUT, is_absolute, is_date ? VKI_CLOCK_REALTIME : VKI_CLOCK_MONOTONIC};
}

static Timeout timeout_of(UInt number, const UWord *arguments)
{
    switch (number) {
    case __NR_nanosleep:
        return (Timeout){IN_TIMESPEC, .argument = 0};
    case __NR_clock_nanosleep:
        return (Timeout){IN_TIMESPEC, 2, 0, arguments[1] & IS_ABSOLUTE, (Int)arguments[0]};
    case __NR_futex:
        return timeout_of_futex((UInt)arguments[1]);
    case NR_FUTEX_WAITV:
        return (Timeout){IN_TIMESPEC, 3, TIMED_OUT, True, (Int)arguments[4]};
    case __NR_mq_timedsend:
    case __NR_mq_timedreceive:
        return (Timeout){IN_TIMESPEC, 4, TIMED_OUT, True, VKI_CLOCK_REALTIME};
    case __NR_semtimedop:
        return (Timeout){IN_TIMESPEC, 3, .error = VKI_EAGAIN};
    case __NR_rt_sigtimedwait:
        return (Timeout){IN_TIMESPEC, 2, .error = VKI_EAGAIN};
    case __NR_poll:
        return (Timeout){IN_MILLISECONDS, .argument = 2};
    case __NR_ppoll:
        return (Timeout){IN_TIMESPEC, .argument = 2};
    case __NR_select:
        return (Timeout){IN_TIMEVAL, .argument = 4};
    case __NR_pselect6:
        return (Timeout){IN_TIMESPEC, .argument = 4};
    case __NR_epoll_wait:
    case __NR_epoll_pwait:
        return (Timeout){IN_MILLISECONDS, .argument = 3};
    case NR_EPOLL_PWAIT2:
        return (Timeout){IN_TIMESPEC, .argument = 3};
    case __NR_timerfd_settime:
    case __NR_timer_settime:
        return (Timeout){IN_ITIMERSPEC, 2, .is_absolute = arguments[1] & IS_ABSOLUTE};
    default:
        return (Timeout){.form = NO_TIMEOUT};
    }
}

// NULL unless the address is that of one of ours.
static Deadline *deadline_at(Waiter *waiter, Addr address)
{
    Addr offset = address - (Addr)waiter->deadlines;
    return offset < sizeof waiter->deadlines ? &waiter->deadlines[offset / sizeof(Deadline)] : NULL;
}

// A timer's clock was chosen when it was made, but its deadline tells the two kinds apart.
static Int clock_of(Timeout timeout, Long deadline)
{
    if (timeout.form != IN_ITIMERSPEC)
        return timeout.clock;
    return deadline >= DATE_AT_START / 2 ? VKI_CLOCK_REALTIME : VKI_CLOCK_MONOTONIC;
}

// How long it is until then, or NO_TIME if there is no timeout. A timer's 0 turns it off.
static Long length_of(ThreadId tid, Timeout timeout, Addr address, Long *time)
{
    *time = timeout.form ? read_time(address, timeout.form) : NO_TIME;
    if (*time == NO_TIME || (timeout.form == IN_ITIMERSPEC && *time == 0))
        return NO_TIME;
    return timeout.is_absolute ? MAX(*time - clock_waits_now(tid, clock_of(timeout, *time)), 0)
                               : *time;
}

// The instructions of this slice are not on the clock yet, so the real deadline is set later.
void clock_waits_redirect(VexGuestArchState *guest)
{
    UWord arguments[COUNT_OF(argument_registers)];
    for (UInt i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = *(const UWord *)((Addr)guest + argument_registers[i]);
    Timeout timeout = timeout_of((UInt)guest->guest_RAX, arguments);
    ThreadId tid = VG_(get_running_tid)();
    Waiter *waiter = waiter_of(tid);
    Addr original = arguments[timeout.argument];
    if (!timeout.is_absolute || deadline_at(waiter, original) ||
        length_of(tid, timeout, original, &(Long){0}) == NO_TIME)
        return;
    Deadline *deadline = &waiter->deadlines[waiter->next_deadline++ % MOST_NESTED];
    deadline->original = original;
    *(Addr *)((Addr)guest + argument_registers[timeout.argument]) = (Addr)&deadline->for_kernel;
}

// An end of NO_TIME turns it off.
static void set_timer(Timer timer)
{
    if (!timers)
        timers = NEW_ARRAY(Timer);
    for (Word i = VG_(sizeXA)(timers); i-- > 0;)
        if (ELEMENT(Timer, timers, i).call == timer.call &&
            ELEMENT(Timer, timers, i).id == timer.id)
            VG_(removeIndexXA)(timers, i);
    if (timer.end.fixed != NO_TIME)
        VG_(addToXA)(timers, &timer);
}

static void set_alarm(Long length, Long interval)
{
    set_timer((Timer){__NR_alarm, ALARM, length > 0 ? end_after(length) : (End){.fixed = NO_TIME},
                      interval});
}

void clock_waits_before_syscall(ThreadId tid, UInt number, const UWord *arguments)
{
    Timeout timeout = timeout_of(number, arguments);
    Waiter *waiter = waiter_of(tid);
    Deadline *deadline =
        timeout.is_absolute ? deadline_at(waiter, arguments[timeout.argument]) : NULL;
    Addr address = deadline ? deadline->original : arguments[timeout.argument];
    Long time, length = length_of(tid, timeout, address, &time);
    waiter->end = length == NO_TIME ? (End){NO_TIME, NO_TIME} : end_after(length);
    // Noted before the kernel starts it, a timer is never late for us.
    if (number == __NR_alarm)
        set_alarm((UInt)arguments[0] * NANOSECONDS, 0);
    if (number == __NR_setitimer && (Int)arguments[0] == 0)
        set_alarm(read_time(arguments[1] + sizeof(struct vki_timeval), IN_TIMEVAL),
                  read_time(arguments[1], IN_TIMEVAL));
    if (!deadline)
        return;
    Long real = real_now(clock_of(timeout, time)) + length;
    struct vki_timespec *for_kernel = &deadline->for_kernel.it_interval;
    if (timeout.form == IN_ITIMERSPEC)
        VG_(memcpy)(for_kernel++, (const void *)address, sizeof *for_kernel);
    *for_kernel = (struct vki_timespec){real / NANOSECONDS, real % NANOSECONDS};
}

void clock_waits_notice_timers(void)
{
    Long now = timers && VG_(sizeXA)(timers) ? real_now(VKI_CLOCK_MONOTONIC) : 0;
    for (Word i = now ? VG_(sizeXA)(timers) : 0; i-- > 0;) {
        Timer *timer = VG_(indexXA)(timers, i);
        if (timer->end.real > now)
            continue;
        Long interval = timer->interval;
        Long further = interval > 0 ? (now - timer->end.real) / interval * interval : 0;
        fixed_clock_advance_to(timer->end.fixed + further);
        timer->end =
            (End){timer->end.fixed + further + interval, timer->end.real + further + interval};
        if (interval <= 0)
            VG_(removeIndexXA)(timers, i);
    }
}

static void follow_timers(const Waiter *waiter, UInt number, const UWord *arguments, Addr setting)
{
    if (number == __NR_timerfd_settime || number == __NR_timer_settime) {
        set_timer((Timer){number, (Int)arguments[0], waiter->end, read_time(setting, IN_TIMESPEC)});
    } else if (number == __NR_close || number == __NR_timer_delete) {
        set_timer((Timer){number == __NR_close ? __NR_timerfd_settime : __NR_timer_settime,
                          (Int)arguments[0], .end = {.fixed = NO_TIME}});
    }
}

void clock_waits_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result)
{
    Timeout timeout = timeout_of(number, arguments);
    Waiter *waiter = waiter_of(tid);
    Addr address = arguments[timeout.argument];
    const Deadline *deadline = timeout.is_absolute ? deadline_at(waiter, address) : NULL;
    if (deadline) {
        address = deadline->original;
        waiter->next_deadline = (UInt)(deadline - waiter->deadlines);
        VG_(set_shadow_regs_area)(tid, 0, argument_registers[timeout.argument], sizeof address,
                                  (const UChar *)&address);
    }
    Int error = sr_isError(result) ? (Int)sr_Err(result) : 0;
    if (!error)
        follow_timers(waiter, number, arguments, address);
    if (timeout.form == IN_ITIMERSPEC || waiter->end.fixed == NO_TIME)
        return;
    // A sleep that a signal cuts short is often continued with what is left of it.
    if (error == VKI_EINTR)
        fixed_clock_advance_to(waiter->end.fixed -
                               MAX(waiter->end.real - real_now(VKI_CLOCK_MONOTONIC), 0));
    else if (timeout.error ? error == timeout.error : !error && sr_Res(result) == 0)
        fixed_clock_advance_to(waiter->end.fixed);
}

#else

void clock_waits_before_syscall(ThreadId tid UNUSED, UInt number UNUSED,
                                const UWord *arguments UNUSED)
{
}

void clock_waits_after_syscall(ThreadId tid UNUSED, UInt number UNUSED,
                               const UWord *arguments UNUSED, SysRes result UNUSED)
{
}

#endif
