// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/code_rights.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "tool/core/translator.h"

static CodeChecks asked_for;

void code_rights_init(void)
{
    asked_for = core_swap_code_checks(CHECK_ALL_CODE);
    core_swap_code_checks(asked_for);
}

Range code_runnable_around(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    Bool may_run = segment && segment->hasX && (segment->kind & (SkAnonC | SkFileC | SkShmC));
    return may_run ? (Range){segment->start, segment->end + 1} : (Range){0, 0};
}

static Bool is_on_stack(Addr address)
{
    ThreadId tid = VG_(get_running_tid)();
    return tid != VG_INVALID_THREADID &&
           VG_(am_find_nsegment)(address) == VG_(am_find_nsegment)(VG_(get_SP)(tid));
}

static Bool is_read_only(Range code, UInt kinds)
{
    const NSegment *segment = VG_(am_find_nsegment)(code.start);
    return segment && (segment->kind & kinds) && !segment->hasW && code.end - 1 <= segment->end;
}

Bool code_needs_check(Range code)
{
    switch (asked_for) {
    case CHECK_NO_CODE:
        return False;
    case CHECK_STACK:
        return is_on_stack(code.start);
    case CHECK_ALL_BUT_FILES:
        return !is_read_only(code, SkFileC);
    default:
        return True;
    }
}

Bool code_is_fixed(Range code)
{
    return is_read_only(code, SkFileC) && asked_for != CHECK_ALL_CODE;
}

// The core itself discards code only when it may no longer run.
void code_rights_changed(Range memory, Bool is_writable, Bool is_executable)
{
    if (is_writable && is_executable && memory.start < memory.end)
        core_discard_translations(memory);
}
