// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/control.h"

#include "callgrind.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vki.h"
#include "tool/core/translator.h"
#include "tool/control/monitor.h"
#include "tool/control/parts.h"
#include "tool/runtime/heap.h"
#include "tool/runtime/simulators.h"
#include "tool/runtime/threads.h"
#include "tool/runtime/triggers.h"

static Bool wants_instrumentation;

static void on_trigger(const Symbol *symbol, UInt triggers)
{
    ThreadProfile *profile = stacks_thread()->settings.profile;
    const HChar *name = symbol->name->text;
    if (triggers & (ON_CALL_DUMP | ON_RETURN_DUMP))
        parts_dump(
            profile,
            names_format("--dump-%s=%s", triggers & ON_CALL_DUMP ? "before" : "after", name)->text);
    if (triggers & ON_CALL_ZERO)
        parts_zero(profile);
}

void control_init(void)
{
    wants_instrumentation = options.instr_atstart;
    triggers_listen(on_trigger);
}

void control_code_stopped(void)
{
    if (wants_instrumentation == threads_are_instrumented())
        return;
    threads_set_instrumented(wants_instrumentation);
    if (wants_instrumentation)
        simulators_empty_caches();
    else if (options.follows_heap)
        heap_forget_blocks();
}

// With every translation gone, a block that the debugger has stopped is the last of its kind.
static void switch_instrumentation(Bool is_on, Bool is_in_code)
{
    if (is_on != wants_instrumentation)
        core_discard_translations((Range){0x1000, ~(Addr)0});
    wants_instrumentation = is_on;
    if (!is_in_code)
        control_code_stopped();
}

// A label ends where the program's memory does.
static Name *label_at(const HChar *text)
{
    XArray *copy = NEW_ARRAY(HChar);
    for (; VG_(am_is_valid_for_client)((Addr)text, 1, VKI_PROT_READ) && *text; text++)
        VG_(addToXA)(copy, text);
    VG_(addToXA)(copy, "");
    Name *label = names_intern(VG_(indexXA)(copy, 0));
    VG_(deleteXA)(copy);
    return label;
}

static Bool obey_monitor(ThreadId tid, const HChar *command)
{
    Bool is_in_code = threads_pause_code();
    Bool is_on = wants_instrumentation;
    Bool is_ours = monitor_obey(tid, command, &is_on);
    switch_instrumentation(is_on, is_in_code);
    threads_continue_code();
    return is_ours;
}

Bool control_client_request(ThreadId tid, UWord *arguments, UWord *result)
{
    *result = 0;
    switch (arguments[0]) {
    case VG_USERREQ__DUMP_STATS:
        parts_dump(threads_profile(tid), "Client Request");
        return True;
    case VG_USERREQ__DUMP_STATS_AT:
        parts_dump_labelled(threads_profile(tid), label_at((const HChar *)arguments[1]));
        return True;
    case VG_USERREQ__ZERO_STATS:
        parts_zero(threads_profile(tid));
        return True;
    case VG_USERREQ__TOGGLE_COLLECT:
        threads_toggle_collection(tid);
        return True;
    case VG_USERREQ__START_INSTRUMENTATION:
    case VG_USERREQ__STOP_INSTRUMENTATION:
        switch_instrumentation(arguments[0] == VG_USERREQ__START_INSTRUMENTATION, False);
        return True;
    case VG_USERREQ__GDB_MONITOR_COMMAND:
        *result = obey_monitor(tid, (const HChar *)arguments[1]);
        return *result;
    default:
        return False;
    }
}
