// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/translator.h"

#include "libvex.h"

extern void VG_(discard_translations)(Addr, ULong, const HChar *);
extern VexControl vex_control;
extern __attribute__((noreturn)) void (*vex_failure_exit)(void);
extern void (*vex_log_bytes)(const HChar *, SizeT);

VexHandlers core_swap_vex_handlers(VexHandlers handlers)
{
    VexHandlers before = {vex_failure_exit, vex_log_bytes};
    vex_failure_exit = handlers.fail;
    vex_log_bytes = handlers.log;
    return before;
}

void core_set_superblock_length(Int instructions)
{
    vex_control.guest_max_insns = instructions;
}

void core_discard_translations(Range range)
{
    VG_(discard_translations)(range.start, range.end - range.start, "arcgrind");
}
