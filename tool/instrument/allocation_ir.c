// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/allocation_ir.h"

#include "tool/base/arch.h"
#include "tool/instrument/ir.h"
#include "tool/runtime/allocations.h"

#define REGISTER(name) offsetof(VexGuestArchState, name)

static IRExpr *argument(IRSB *out, UInt number)
{
#if defined(VGA_x86)
    return ir_load(out, WORD_TYPE, ir_get(out, WORD_TYPE, REGISTER(GUEST_SP)),
                   CALL_PUSH_SIZE + number * sizeof(UWord));
#elif defined(VGA_amd64)
    static const Int registers[] = {REGISTER(guest_RDI), REGISTER(guest_RSI), REGISTER(guest_RDX),
                                    REGISTER(guest_RCX)};
    return ir_get(out, WORD_TYPE, registers[number]);
#else
    return ir_get(out, WORD_TYPE, REGISTER(guest_X0) + number * sizeof(UWord));
#endif
}

void allocation_ir_note_request(IRSB *out, const Block *block)
{
    if (!block_probe(block, PROBE_ALLOCATION))
        return;
    for (UInt i = 0; i < ALLOCATOR_ARGUMENTS; i++)
        ir_store(out, ir_pointer(allocation_arguments), i * sizeof(UWord), argument(out, i));
}

void allocation_ir_count(IRSB *out, const Block *block)
{
    const Probe *probe = block_probe(block, PROBE_ALLOCATION);
    if (probe)
        ir_call(out, NULL, HELPER(allocations_count), mkIRExprVec_1(ir_pointer(probe)));
}
