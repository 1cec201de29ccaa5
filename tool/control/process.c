// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/process.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_clientstate.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_options.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/seccomp.h"
#include "tool/base/syscalls.h"
#include "tool/control/timeline_process.h"
#include "tool/core/system.h"
#include "tool/core/unwind_tables.h"
#include "tool/control/benchmarks.h"
#include "tool/control/ending.h"
#include "tool/control/exclusions.h"
#include "tool/control/fixed_random.h"
#include "tool/control/parts.h"
#include "tool/control/unmatched_patterns.h"
#include "tool/output/files.h"
#include "tool/runtime/data_rows.h"
#include "tool/runtime/fixed_clock.h"
#include "tool/runtime/threads.h"
#include "tool/symbols/generated_code.h"
#include "tool/symbols/helper.h"
#include "tool/symbols/perfmap.h"
#include "tool/symbols/unbounded_code.h"

// The core makes the files for vgdb when an image starts, and again in each traced child.
static Int vgdb_files_owner;

static Int effective_user(void)
{
#if VG_WORDSIZE == 4
    return (Int)syscalls_call(__NR_geteuid32, 0, 0, 0, 0);
#else
    return (Int)syscalls_call(__NR_geteuid, 0, 0, 0, 0);
#endif
}

void process_init(void)
{
    seccomp_init(options.inherited.syscall_pass);
    if (!core_can_defer_unwind_tables() && VG_(clo_verbosity) > 1)
        VG_(dmsg)("This Valgrind was built with link-time optimisation, and reads debug "
                  "information that Arcgrind has no use for.\n");
    if (!options.instr_atstart || seccomp_pass())
        core_stop_deferring_unwind_tables();
    vgdb_files_owner = effective_user();
}

void process_forked_child(ThreadId tid)
{
    vgdb_files_owner = effective_user();
    helper_forked_child();
    threads_keep_only(tid);
    if (options.collect_data)
        data_rows_begin_thread(tid, threads_number(tid));
    if (options.timeline)
        timeline_forked_child(tid);
    parts_restart();
    exclusions_enter_child(tid);
    benchmarks_enter_child();
    fixed_clock_enter_child(tid);
    ending_enter_child();
    fixed_random_enter_child(tid);
    perfmap_follow_process();
}

// The next image could not replace another user's files, and the core would end it for that.
static void turn_off_vgdb_after_change_of_user(void)
{
    static const HChar *const option = "--vgdb=no";
    if (effective_user() != 0 && effective_user() != vgdb_files_owner)
        VG_(addToXA)(VG_(args_for_valgrind), &option);
}

// Whether paths may lead elsewhere after the call, in the process or in a child that it makes.
static Bool may_change_root(UInt number, const UWord *arguments)
{
    if (number == __NR_unshare || number == __NR_clone)
        return (arguments[0] & VKI_CLONE_NEWNS) != 0;
    return number == __NR_chroot || number == __NR_pivot_root || number == __NR_setns;
}

static void before_exec(ThreadId tid, NextImage next)
{
    Inheritance inheritance = options.inherited;
    Bool is_traced = next.fate == IMAGE_TRACED;
    parts_before_exec(&inheritance, next);
    unmatched_patterns_share();
    inheritance.helper_socket = is_traced ? helper_pass_on() : 0;
    inheritance.is_inside = threads_is_inside(tid);
    const Name *label = threads_profile(tid)->label.name;
    inheritance.label = inheritance.is_inside && label ? label->text : "";
    inheritance.is_excluded = exclusions_cover(tid);
    fixed_clock_hand_over(&inheritance);
    if (options.timeline)
        timeline_hand_over(threads_settings(tid)->timeline, &inheritance);
    inheritance.random_seed = fixed_random_hand_over(tid);
    inheritance.syscall_pass = seccomp_pass();
    turn_off_vgdb_after_change_of_user();
    inheritance_pass_on(inheritance);
}

void process_before_syscall(ThreadId tid, UInt number, const UWord *arguments)
{
    Bool changes_root = may_change_root(number, arguments);
    if (changes_root)
        files_note_new_root();
    if (changes_root || seccomp_before_syscall(number, arguments))
        core_stop_deferring_unwind_tables();
    NextImage next = next_image_prepare(number, arguments);
    if (next.path)
        before_exec(tid, next);
}

// Neither an armed arc nor an open call may lead into the old code's context.
static void forget_old_code(void)
{
    arcs_disarm_all();
    callstack_refresh();
}

void process_after_syscall(UInt number)
{
    seccomp_after_syscall();
    // The calls of other threads still end while an exec is under way.
    if (number == __NR_execve || number == __NR_execveat) {
        helper_take_back();
        next_image_cancel();
    }
    if (number == __NR_write || number == __NR_writev || number == __NR_pwrite64)
        generated_read_map();
    if (generated_discard_displaced())
        forget_old_code();
}

void process_unmapped(Range range)
{
    stacks_drop_suspended(range);
    data_rows_forget_pages();
    if (functions_unmap(range))
        forget_old_code();
}

void process_mapped(Range range)
{
    process_unmapped(range);
    const NSegment *segment = VG_(am_find_nsegment)(range.start);
    if (segment && segment->kind == SkFileC && unbounded_give_way(range))
        forget_old_code();
}
