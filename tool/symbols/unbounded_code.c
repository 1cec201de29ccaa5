// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/unbounded_code.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_hashtable.h"
#include "pub_tool_rangemap.h"
#include "tool/core/translator.h"

typedef struct {
    VgHashNode node; // by the address of a translation
    struct Function *function;
} Claim;

static VgHashTable *claims;
static RangeMap *relied_on;

struct Function *unbounded_owner(Addr address)
{
    const Claim *claim = claims ? VG_(HT_lookup)(claims, address) : NULL;
    return claim ? claim->function : NULL;
}

void unbounded_set_owner(Addr address, struct Function *function)
{
    if (!claims)
        claims = VG_(HT_construct)("arcgrind.claims");
    Claim *claim = VG_(malloc)("arcgrind.claim", sizeof *claim);
    *claim = (Claim){{.key = address}, function};
    VG_(HT_add_node)(claims, claim);
}

void unbounded_release(Addr address)
{
    if (unbounded_owner(address))
        VG_(free)(VG_(HT_remove)(claims, address));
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
