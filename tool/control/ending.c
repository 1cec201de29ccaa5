// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/ending.h"

#include "pub_tool_vkiscnums.h"

static UInt live_threads;
static HChar exit_text[sizeof "exit 255"];

void ending_note_thread(void)
{
    live_threads++;
}

void ending_note_syscall(UInt number, const UWord *arguments)
{
    if (number == __NR_exit_group || (number == __NR_exit && !--live_threads))
        VG_(sprintf)(exit_text, "exit %lu", arguments[0] & 0xFF);
}

void ending_enter_child(void)
{
    live_threads = 1;
}

const HChar *ending_describe(void)
{
    return *exit_text ? exit_text : "signal";
}
