// SPDX-License-Identifier: GPL-2.0-or-later
// Registers the tool with the core, and hands each of the core's events to the module it concerns.
#include "pub_tool_libcproc.h"
#include "pub_tool_options.h"
#include "tool/base/as_callgrind.h"
#include "tool/base/usage.h"
#include "tool/base/processor.h"
#include "tool/control/benchmarks.h"
#include "tool/control/control.h"
#include "tool/control/ending.h"
#include "tool/control/exclusions.h"
#include "tool/control/fixed_random.h"
#include "tool/control/parts.h"
#include "tool/control/process.h"
#include "tool/control/systime.h"
#include "tool/control/timeline_process.h"
#include "tool/control/turns.h"
#include "tool/control/unmatched_patterns.h"
#include "tool/direct/direct.h"
#include "tool/instrument/code_rights.h"
#include "tool/instrument/direct_exits.h"
#include "tool/instrument/translation.h"
#include "tool/output/destinations.h"
#include "tool/runtime/clock_readings.h"
#include "tool/runtime/clock_waits.h"
#include "tool/runtime/data_rows.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/fixed_clock.h"
#include "tool/runtime/live_blocks.h"
#include "tool/runtime/simulators.h"
#include "tool/runtime/threads.h"
#include "tool/symbols/helper.h"
#include "tool/symbols/perfmap.h"

// The core announces each translation as a read of the code's first byte.
static void before_read(CorePart part, ThreadId tid, const HChar *what UNUSED, Addr address,
                        SizeT size UNUSED)
{
    if (part == Vg_CoreTranslate && !direct_takes_over(tid, address))
        translation_prepare(address);
}

static IRSB *instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout UNUSED,
                        const VexGuestExtents *extents, const VexArchInfo *host UNUSED,
                        IRType guest_word UNUSED, IRType host_word UNUSED)
{
    IRSB *gate = direct_gate_for(in, closure->nraddr);
    if (gate)
        return gate;
    // The core also translates for its own reports, with no thread.
    Function *origin = NULL;
    if (threads_are_instrumented() && threads_exists(closure->tid)) {
        threads_prepare(closure->tid);
        origin = frame_function(callstack_running_top());
    }
    return translation_instrument(in, origin, closure->nraddr != closure->readdr,
                                  (VexGuestExtents *)extents, direct_tally());
}

static void discard_translation(Addr address, VexGuestExtents extents UNUSED)
{
    direct_discard(address);
}

static void create_thread(ThreadId parent, ThreadId child)
{
    threads_create(parent, child);
    exclusions_start_thread(parent, child);
    fixed_clock_start_thread(child);
    ending_note_thread();
    fixed_random_start_thread(parent, child);
}

static void begin_thread(ThreadId tid)
{
    threads_begin(tid);
    if (options.collect_data)
        data_rows_begin_thread(tid, threads_number(tid));
    direct_begin_thread(tid);
}

static void start_code(ThreadId tid, ULong blocks)
{
    parts_note_blocks(blocks);
    threads_start_code(tid);
    if (options.timeline)
        turns_code_starts(tid);
}

static void stop_code(ThreadId tid, ULong blocks)
{
    threads_stop_code(tid);
    if (options.fixed_clock)
        fixed_clock_charge(tid);
    if (options.timeline)
        timeline_code_stopped(tid);
    control_code_stopped();
    direct_exits_apply(blocks);
    parts_note_blocks(blocks);
}

static void before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count UNUSED)
{
    if (options.systime)
        systime_before_call(tid);
    direct_before_syscall(number, arguments);
    if (options.fixed_clock)
        clock_waits_before_syscall(tid, number, arguments);
    if (options.timeline)
        timeline_before_syscall(tid, number, arguments);
    ending_note_syscall(number, arguments);
    process_before_syscall(tid, number, arguments);
}

static void after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count UNUSED,
                          SysRes result)
{
    if (options.systime)
        systime_after_call(tid);
    if (options.fixed_clock) {
        clock_waits_after_syscall(tid, number, arguments, result);
        clock_readings_after_syscall(tid, number, arguments, result);
    }
    if (options.timeline)
        timeline_after_syscall(tid, number, arguments, result);
    fixed_random_after_syscall(tid, number, arguments, result);
    process_after_syscall(number);
}

static void before_handler(ThreadId tid, Int signal UNUSED, Bool is_on_alternate_stack UNUSED)
{
    threads_deliver_signal(tid);
}

static void after_handler(ThreadId tid, Int signal UNUSED)
{
    threads_return_from_signal(tid);
}

static void mapped(Addr start, SizeT size, Bool readable UNUSED, Bool writable UNUSED,
                   Bool executable UNUSED, ULong debug_info)
{
    process_mapped((Range){start, start + size});
    objects_note_mapping(start, debug_info != 0);
}

static void mapped_at_start(Addr start, SizeT size UNUSED, Bool readable UNUSED,
                            Bool writable UNUSED, Bool executable UNUSED, ULong debug_info)
{
    objects_note_mapping(start, debug_info != 0);
}

static void unmapped(Addr start, SizeT size)
{
    process_unmapped((Range){start, start + size});
}

static void protected(Addr start, SizeT size, Bool readable UNUSED, Bool writable, Bool executable)
{
    code_rights_changed((Range){start, start + size}, writable, executable);
}

static void post_clo_init(void)
{
    translation_init();
    options_finish();
    processor_init();
    fixed_random_init();
    fixed_clock_init();
    dynamic_events_init();
    simulators_init();
    process_init();
    destinations_init();
    helper_start((Int)options.inherited.helper_socket, destination_pattern(OUTPUT_PROFILE),
                 destination_pattern(OUTPUT_STACKS));
    parts_init();
    threads_init();
    if (options.follows_heap)
        live_blocks_init();
    control_init();
    benchmarks_init();
    exclusions_init();
    direct_init();
    perfmap_follow_process();
}

static void fini(Int status UNUSED)
{
    threads_end_all();
    functions_complete();
    parts_finish();
    unmatched_patterns_finish(); // takes leave of the helper, which the writing may have needed
    parts_conclude();
    if (VG_(clo_stats))
        direct_print_statistics();
}

static void describe_tool(void)
{
    VG_(details_name)("Arcgrind");
    VG_(details_version)(ARCGRIND_VERSION);
    VG_(details_description)("a call-graph profiler");
    VG_(details_copyright_author)("Copyright (C) the Arcgrind authors, and GNU GPL'd.");
    VG_(details_bug_reports_to)("the Arcgrind maintainers");
    VG_(details_avg_translation_sizeB)(260);
}

static void pre_clo_init(void)
{
    describe_tool();
    options_set_defaults();
    as_callgrind_adopt_options();
    translation_set_defaults();

    VG_(basic_tool_funcs)(post_clo_init, instrument, fini);
    VG_(needs_command_line_options)(options_parse, usage_print, usage_print_debug);
    VG_(needs_client_requests)(control_client_request);
    VG_(needs_syscall_wrapper)(before_syscall, after_syscall);
    VG_(needs_superblock_discards)(discard_translation);

    VG_(track_start_client_code)(start_code);
    VG_(track_stop_client_code)(stop_code);
    VG_(track_pre_thread_ll_create)(create_thread);
    VG_(track_pre_thread_first_insn)(begin_thread);
    VG_(track_pre_thread_ll_exit)(threads_end);
    VG_(track_pre_deliver_signal)(before_handler);
    VG_(track_post_deliver_signal)(after_handler);
    VG_(track_new_mem_startup)(mapped_at_start);
    VG_(track_new_mem_mmap)(mapped);
    VG_(track_die_mem_munmap)(unmapped);
    VG_(track_change_mem_mprotect)(protected);
    VG_(track_pre_mem_read)(before_read);
    VG_(atfork)(fixed_random_before_fork, parts_note_child, process_forked_child);
    VG_(atfork)(NULL, NULL, direct_forked_child);
}

VG_DETERMINE_INTERFACE_VERSION(pre_clo_init)
