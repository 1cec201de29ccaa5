// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/live_flags.h"

#include "pub_tool_vki.h"
#include "tool/direct/decode.h"
#include "tool/direct/links.h"
#include "tool/instrument/code_rights.h"

enum { FARTHEST = 40 }; // instructions

static Addr owner;
static Range fixed_code; // around the owner; empty if that may change

void live_flags_set_owner(Addr address)
{
    owner = address;
    fixed_code = code_runnable_around(address);
    if (!code_is_fixed(fixed_code))
        fixed_code = (Range){0, 0};
}

Bool flags_are_live(Addr address, FlagsReader reader)
{
    Addr page = VG_PGROUNDDN(owner);
    for (UInt i = 0; i < FARTHEST; i++) {
        if (!range_holds(fixed_code, address) || fixed_code.end - address < DECODER_REACH)
            return True;
        Decoded decoded;
        decode_instruction((const UChar *)address, &decoded);
        if (!decoded.can_be_copied || decoded.flags_use == FLAGS_READ ||
            decoded.flow >= FLOW_COMPUTED_JUMP ||
            (decoded.may_fault && reader == BY_PROGRAM_OR_HANDLER))
            return True;
        Addr ends[] = {address, address + decoded.length - 1};
        for (UInt end = 0; end < COUNT_OF(ends); end++)
            if (VG_PGROUNDDN(ends[end]) != page)
                links_rely_on(page = VG_PGROUNDDN(ends[end]));
        if (decoded.flags_use == FLAGS_REPLACED)
            return False;
        address += decoded.length + (decoded.flow == FLOW_ON ? 0 : (Word)decoded.distance);
    }
    return True;
}
