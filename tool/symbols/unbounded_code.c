// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/unbounded_code.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_oset.h"
#include "pub_tool_rangemap.h"
#include "pub_tool_vki.h"
#include "tool/core/translator.h"

typedef struct {
    Range code; // its start is the key
    UWord checksum;
    struct Function *function;
} Claim;

static OSet *claims;
static RangeMap *relied_on;

static UWord checksum_of(Range code)
{
    UWord sum = 0;
    for (Addr byte = code.start; byte < code.end; byte++)
        sum = sum * 257 + *(const UChar *)byte;
    return sum;
}

struct Function *unbounded_owner(Addr address)
{
    const Claim *claim = claims ? VG_(OSetGen_Lookup)(claims, &address) : NULL;
    return claim &&
                   VG_(am_is_valid_for_client)(address, claim->code.end - address, VKI_PROT_EXEC) &&
                   checksum_of(claim->code) == claim->checksum
               ? claim->function
               : NULL;
}

void unbounded_set_owner(Range code, struct Function *function)
{
    if (!claims)
        claims = VG_(OSetGen_Create_With_Pool)(offsetof(Claim, code.start), NULL, VG_(malloc),
                                               "arcgrind.claims", VG_(free), 256, sizeof(Claim));
    Claim *claim = VG_(OSetGen_Lookup)(claims, &code.start);
    Bool is_new = !claim;
    if (is_new)
        claim = VG_(OSetGen_AllocNode)(claims, sizeof *claim);
    *claim = (Claim){code, checksum_of(code), function};
    if (is_new)
        VG_(OSetGen_Insert)(claims, claim);
}

void unbounded_release(Range range)
{
    while (claims) {
        VG_(OSetGen_ResetIterAt)(claims, &range.start);
        const Claim *claim = VG_(OSetGen_Next)(claims);
        if (!claim || claim->code.start >= range.end)
            return;
        VG_(OSetGen_FreeNode)(claims, VG_(OSetGen_Remove)(claims, &claim->code.start));
    }
}

void unbounded_rely_on_mapping(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    if (!relied_on)
        relied_on = VG_(newRangeMap)(VG_(malloc), "arcgrind.unbounded", VG_(free), False);
    UWord first, last, is_relied_on;
    VG_(lookupRangeMap)(&first, &last, &is_relied_on, relied_on, address);
    if (segment && (!is_relied_on || first > segment->start || last < segment->end))
        VG_(bindRangeMap)(relied_on, segment->start, segment->end, True);
}

Bool unbounded_give_way(Range range)
{
    Bool any = False;
    for (UWord first, last, is_relied_on; relied_on && range.start < range.end;) {
        VG_(lookupRangeMap)(&first, &last, &is_relied_on, relied_on, range.start);
        if (is_relied_on) {
            core_discard_translations((Range){first, last + 1});
            VG_(bindRangeMap)(relied_on, first, last, False);
            any = True;
        }
        range.start = MIN(last, range.end) + 1;
    }
    return any;
}
