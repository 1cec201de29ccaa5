// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/threads.h"

#include "pub_tool_clientstate.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "tool/base/syscalls.h"
#include "tool/model/thread_profiles.h"
#include "tool/runtime/fastpath.h"
#include "tool/runtime/faulted_blocks.h"
#include "tool/runtime/simulators.h"
#include "tool/runtime/heap_peaks.h"
#include "tool/runtime/transfer.h"

typedef struct {
    StackThread stacks;
    // While it has no current stack, these say which it is to get.
    Suspension interrupted; // a handler's, since a signal has interrupted this
    Suspension returning;   // this one, since its handler has ended
    // Whether --collect-inside covers the thread, and its next handler, from their start.
    Bool starts_inside, handler_starts_inside;
    Bool runs_benchmark;
    UInt number;
    Int kernel_id;
} Thread;

static Thread **threads;               // by ThreadId
static ThreadProfile *process_profile; // NULL with --separate-threads
static ThreadProfile *first_profile;   // of the first thread
static UInt last_number;
static Bool is_instrumented;
static ThreadId in_code = VG_INVALID_THREADID;
static Registers registers = {.simulator = &simulator};
static Name *unchanged_name; // what the kernel calls a thread that the program has not named

static Name *kernel_name(Int kernel_id)
{
    HChar text[64];
    VG_(sprintf)(text, "/proc/self/task/%d/comm", kernel_id);
    Int file = syscalls_open(text, VKI_O_RDONLY);
    if (file < 0)
        return NULL;
    Word length = syscalls_read(file, text, sizeof text);
    syscalls_close(file);
    text[MAX(length, 1) - 1] = '\0';
    return names_intern(text);
}

static Bool names_are_wanted(void)
{
    return options.separate_threads || options.timeline;
}

static void update_name(const Thread *thread)
{
    if (!names_are_wanted())
        return;
    Name *name = kernel_name(thread->kernel_id);
    if (!name || name == unchanged_name)
        name = names_intern(VG_(basename)(VG_(args_the_exename)));
    if (options.separate_threads)
        thread->stacks.settings.profile->thread_name = name;
    if (options.timeline)
        thread->stacks.settings.timeline->name = name;
}

void threads_update_names(const ThreadProfile *only)
{
    for (ThreadId tid = 1; names_are_wanted() && tid < VG_N_THREADS; tid++)
        if (threads[tid] && (!only || threads_profile(tid) == only))
            update_name(threads[tid]);
}

void threads_init(void)
{
    threads = VG_(calloc)("arcgrind.threads", VG_N_THREADS, sizeof(Thread *));
    is_instrumented = options.instr_atstart;
    if (!is_instrumented)
        transfer_expect_unseen_calls();
    if (options.timeline)
        timeline_init();
    if (names_are_wanted())
        unchanged_name = kernel_name(VG_(gettid)());
    if (!options.separate_threads)
        first_profile = process_profile = thread_profiles_add(0);
}

Bool threads_exists(ThreadId tid)
{
    return tid < VG_N_THREADS && threads[tid];
}

const CallStack *threads_stack(ThreadId tid)
{
    const GuestStack *stack = threads[tid]->stacks.current;
    return stack ? &stack->calls : NULL;
}

static Bool is_inside_by_itself(ThreadId tid)
{
    const CallStack *stack = threads_stack(tid);
    return stack ? callstack_is_inside(stack) : threads[tid]->starts_inside;
}

Bool threads_is_inside(ThreadId tid)
{
    return threads[tid]->stacks.settings.helps_benchmark || is_inside_by_itself(tid);
}

UInt threads_number(ThreadId tid)
{
    return threads[tid]->number;
}

ThreadProfile *threads_profile(ThreadId tid)
{
    return threads[tid]->stacks.settings.profile;
}

ThreadSettings *threads_settings(ThreadId tid)
{
    return &threads[tid]->stacks.settings;
}

void threads_create(ThreadId parent, ThreadId child)
{
    Thread *thread = VG_(calloc)("arcgrind.thread", 1, sizeof *thread);
    Bool is_first = !threads_exists(parent);
    thread->number = ++last_number;
    thread->starts_inside = is_first ? options.inherited.is_inside : is_inside_by_itself(parent);
    // A helper's thread only helps too, so that it can make a benchmark's call of its own.
    thread->stacks.settings.helps_benchmark =
        !is_first && threads[parent]->stacks.settings.helps_benchmark;
    thread->stacks.settings.profile = options.separate_threads ? thread_profiles_add(thread->number)
                                      : is_first               ? first_profile
                                      : threads_is_inside(parent) ? threads_profile(parent)
                                                                  : process_profile;
    if (options.timeline)
        thread->stacks.settings.timeline =
            timeline_add_thread(is_first ? NULL : threads_settings(parent)->timeline, child);
    threads[child] = thread;
}

void threads_begin(ThreadId tid)
{
    threads[tid]->kernel_id = VG_(gettid)();
}

void threads_select(ThreadId tid)
{
    stacks_select_thread(threads[tid] ? &threads[tid]->stacks : NULL);
}

static void forget_thread(ThreadId tid)
{
    Thread *thread = threads[tid];
    stacks_select_thread(NULL);
    stacks_forget_thread(&thread->stacks);
    if (options.separate_threads) {
        callstack_settle(threads_profile(tid));
        heap_peaks_charge(threads_profile(tid));
        thread_profiles_end(threads_profile(tid));
    }
    threads[tid] = NULL;
    VG_(free)(thread);
}

void threads_end(ThreadId tid)
{
    if (!threads[tid])
        return;
    threads_select(tid);
    if (stacks_running())
        stacks_finish();
    update_name(threads[tid]);
    forget_thread(tid);
}

void threads_end_all(void)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        threads_end(tid);
}

void threads_keep_only(ThreadId survivor)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        if (threads[tid] && tid != survivor)
            forget_thread(tid);
    threads_begin(survivor);
    // The child stays inside after it has returned from the function that forked it.
    threads_select(survivor);
    threads[survivor]->starts_inside = threads_is_inside(survivor);
    if (stacks_running() && threads[survivor]->starts_inside)
        callstack_stay_inside();
    threads[survivor]->number = last_number = 1;
    if (options.separate_threads)
        threads_profile(survivor)->thread_number = 1;
}

Bool threads_are_instrumented(void)
{
    return is_instrumented;
}

void threads_set_instrumented(Bool is_on)
{
    is_instrumented = is_on;
    if (is_on)
        return;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (!threads[tid])
            continue;
        threads_select(tid);
        threads[tid]->interrupted = threads[tid]->returning = (Suspension){0};
        if (stacks_running())
            stacks_leave(VG_(get_SP)(tid));
    }
    suspended_mark_stale();
    transfer_expect_unseen_calls();
}

static Bool resume_after_signal(Thread *thread, Addr address, Addr sp)
{
    GuestStack *stack = suspended_find(thread->returning);
    Addr old_sp = thread->returning.sp;
    thread->returning = (Suspension){0};
    if (!stack)
        return False;
    stacks_resume(stack);
    if (old_sp != sp) {
        stacks_note_load(old_sp);
        transfer_follow(BY_SIGNAL_RETURN, NULL, address, sp);
    }
    return True;
}

void threads_prepare(ThreadId tid)
{
    Thread *thread = threads[tid];
    Addr address = VG_(get_IP)(tid), sp = VG_(get_SP)(tid);
    threads_select(tid);
    if (!stacks_running() && !resume_after_signal(thread, address, sp)) {
        Bool is_handler = thread->interrupted.serial != 0;
        transfer_begin(tid, is_handler ? thread->handler_starts_inside : thread->starts_inside,
                       thread->interrupted);
        thread->interrupted = (Suspension){0};
    }
    transfer_continue(address, sp);
}

static void write_registers(ThreadId tid)
{
    fastpath_fill(&registers);
    VG_(set_shadow_regs_area)(tid, 1, 0, sizeof registers, (const UChar *)&registers);
}

static void read_registers(ThreadId tid)
{
    VG_(get_shadow_regs_area)(tid, (UChar *)&registers, 1, 0, sizeof registers);
    fastpath_drain(&registers);
}

void threads_start_code(ThreadId tid)
{
    in_code = tid;
    registers.unfinished = registers.counted = NULL;
    registers.syscall = NULL;
    if (is_instrumented) {
        threads_prepare(tid);
        write_registers(tid);
    }
}

void threads_stop_code(ThreadId tid)
{
    if (in_code && is_instrumented) {
        read_registers(tid);
        if (registers.counted && range_holds(registers.counted->code, VG_(get_IP)(tid)))
            faulted_recount(registers.counted, VG_(get_IP)(tid));
        else if (registers.unfinished)
            faulted_count_until(registers.unfinished, VG_(get_IP)(tid));
    }
    in_code = VG_INVALID_THREADID;
}

Bool threads_pause_code(void)
{
    if (in_code && is_instrumented)
        read_registers(in_code);
    return in_code != VG_INVALID_THREADID;
}

void threads_continue_code(void)
{
    if (in_code && is_instrumented) {
        threads_select(in_code);
        write_registers(in_code);
    }
}

// After a fault, the core delivers the signal before it says that the code has stopped.
void threads_deliver_signal(ThreadId tid)
{
    threads_stop_code(tid);
    if (!is_instrumented)
        return;
    threads_prepare(tid);
    threads[tid]->handler_starts_inside = threads_is_inside(tid);
    threads[tid]->interrupted = stacks_interrupt(VG_(get_SP)(tid));
}

void threads_return_from_signal(ThreadId tid)
{
    threads_select(tid);
    if (stacks_running()) {
        threads[tid]->returning = stacks_running()->interrupted;
        stacks_finish();
    }
}

void threads_start_in(ThreadProfile *profile)
{
    first_profile = profile;
}

static Thread *selected_thread(void)
{
    _Static_assert(offsetof(Thread, stacks) == 0, "stacks.c knows a thread by this member");
    return (Thread *)stacks_thread();
}

ThreadSettings *threads_selected_settings(void)
{
    return &selected_thread()->stacks.settings;
}

void threads_begin_benchmark(ThreadProfile *profile)
{
    selected_thread()->runs_benchmark = True;
    selected_thread()->stacks.settings.profile = profile;
    callstack_follow_profile();
}

void threads_end_benchmark(void)
{
    selected_thread()->runs_benchmark = False;
}

// The other threads take the change up when they next run.
void threads_collect_all_in(ThreadProfile *profile)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (!threads[tid])
            continue;
        ThreadSettings *settings = &threads[tid]->stacks.settings;
        settings->helps_benchmark = profile != NULL;
        if (profile && !threads[tid]->runs_benchmark)
            settings->profile = profile;
    }
    callstack_follow_profile();
}

void threads_toggle_collection(ThreadId tid)
{
    threads_select(tid);
    threads[tid]->stacks.settings.is_toggled ^= True;
    callstack_refresh();
}

const Probe *threads_last_syscall(void)
{
    return registers.syscall;
}
