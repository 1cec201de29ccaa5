// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/listing.h"

#include "tool/core/dispatcher.h"
#include "tool/symbols/functions.h"

// VEX prints each instruction's address and text.
static void disassemble(Range code)
{
    for (UInt length = 1; length && code.start < code.end; code.start += length) {
        core_clear_ir();
        length = core_print_instruction(code.start);
    }
}

void listing_print(const HChar *what, Range original, const Code *start)
{
    if (original.start < original.end) {
        VG_(printf)("==== the code at 0x%lx\n", original.start);
        disassemble(original);
    }
    VG_(printf)("==== %s for 0x%lx\n", what, original.start);
    disassemble((Range){(Addr)start, (Addr)code_here()});
}
