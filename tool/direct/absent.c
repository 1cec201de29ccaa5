// SPDX-License-Identifier: GPL-2.0-or-later
// Stands in for this folder on the platforms that have no direct execution.
#include "pub_tool_options.h"
#include "tool/base/options.h"
#include "tool/direct/direct.h"

void direct_init(void)
{
    if (options.direct != DIRECT_NO && VG_(clo_verbosity) > 1)
        VG_(umsg)("All code runs through VEX, since only amd64 code can run directly.\n");
}

void direct_begin_thread(ThreadId tid UNUSED)
{
}

void direct_forked_child(ThreadId tid UNUSED)
{
}

void direct_before_syscall(UInt number UNUSED, const UWord *arguments UNUSED)
{
}

Bool direct_takes_over(ThreadId tid UNUSED, Addr address UNUSED)
{
    return False;
}

IRSB *direct_gate_for(const IRSB *in UNUSED, Addr address UNUSED)
{
    return NULL;
}

ULong *direct_tally(void)
{
    return NULL;
}

void direct_discard(Addr address UNUSED)
{
}

void direct_print_statistics(void)
{
}
