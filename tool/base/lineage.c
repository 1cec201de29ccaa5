// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/lineage.h"

#include "pub_tool_libcproc.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/option_values.h"
#include "tool/base/syscalls.h"

// The ranks of a job can start in the same millisecond, and on other hosts with the same id.
Lineage lineage_of_new_run(void)
{
    enum { WITHOUT_WAITING = 1 };
    UInt salt = VG_(getpid)();
    syscalls_call(__NR_getrandom, (UWord)&salt, sizeof salt, WITHOUT_WAITING, 0);
    return (Lineage){(Long)syscalls_milliseconds(VKI_CLOCK_REALTIME), salt, .process = 1};
}

void lineage_enter_child(Lineage *lineage)
{
    ULong mixed = ((ULong)lineage->process * 0x9E3779B97F4A7C15) + (ULong)lineage->children;
    mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9;
    lineage->parent = lineage->process;
    lineage->process = (Long)((mixed ^ mixed >> 29) % (OPTION_NO_LIMIT - 1)) + 2;
    lineage->children = lineage->parts = 0;
}
