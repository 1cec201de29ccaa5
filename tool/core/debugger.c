// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/debugger.h"

#include "pub_tool_aspacehl.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"

extern void VG_(force_vgdb_poll)(void);

// How the page starts. Both count bytes of commands.
typedef struct {
    volatile Int written, seen;
} SharedPage;

static SharedPage *page;
static Int seen;

static SharedPage *find_page(void)
{
    HChar part_of_name[64];
    VG_(sprintf)(part_of_name, "-shared-mem-vgdb-%lu-by-",
                 sr_Res(core_syscall(__NR_getpid, 0, 0, 0, 0)));
    SharedPage *found = NULL;
    Int count;
    Addr *starts = VG_(get_segment_starts)(SkFileV, &count);
    for (Int i = 0; i < count; i++) {
        const HChar *name = VG_(am_get_filename)(VG_(am_find_nsegment)(starts[i]));
        if (name && VG_(strstr)(name, part_of_name))
            found = (SharedPage *)starts[i];
    }
    VG_(free)(starts);
    return found;
}

void core_hold_debugger_off(void)
{
    if (!page)
        return;
    seen = page->seen;
    page->seen = __INT_MAX__;
}

void core_let_debugger_in(Bool has_time)
{
    if (page)
        page->seen = seen;
    else if (has_time)
        page = find_page();
    if (page && page->written > page->seen)
        VG_(force_vgdb_poll)();
}

void core_forget_debugger(void)
{
    page = NULL;
}
