// SPDX-License-Identifier: GPL-2.0-or-later
#include "process.h"

#include "perfmap.h"
#include "profile.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_vkiscnums.h"
#include "threads.h"

void process_forked_child(ThreadId tid)
{
    threads_keep_only(tid);
    profile_restart();
    perfmap_follow_process();
}

// A search of PATH tries many files that do not exist, and none of them needs a part.
static Bool is_missing(Addr path)
{
    struct vg_stat status;
    SysRes result = VG_(stat)((const HChar *)path, &status);
    return sr_isError(result);
}

void process_before_syscall(ThreadId tid, UInt number, const UWord *arguments)
{
    if (number != __NR_execveat && (number != __NR_execve || is_missing(arguments[0])))
        return;
    profile_before_exec();
    Inheritance inheritance = options.inherited;
    inheritance.next_part = profile_next_part();
    inheritance.is_inside = threads_is_inside(tid);
    options_bequeath(inheritance);
}

void process_unmapped(Range range)
{
    stacks_drop_suspended(range);
    if (functions_unmap(range)) {
        arcs_disarm_all();
        callstack_refresh();
    }
}

void process_mapped(Range range)
{
    const NSegment *segment = VG_(am_find_nsegment)(range.start);
    process_unmapped(range);
    if (segment && segment->kind == SkFileC)
        functions_map_file(range);
}
