// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/exact_faults.h"

#include "pub_tool_machine.h"
#include "tool/base/arch.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/memory_access.h"

enum { SP_OFFSET = offsetof(VexGuestArchState, GUEST_SP) };

// The core grows the stack only for an access that is above the stack pointer or in its red zone.
static Bool may_be_delayed(const IRSB *in, Int put)
{
    if (ir_is_put_of(in->stmts[put], in->offsIP))
        return False;
    if (!ir_is_put_of(in->stmts[put], SP_OFFSET))
        return True;
    Bool is_only_change = True;
    for (Int i = put + 1; i < in->stmts_used && in->stmts[i]->tag != Ist_IMark; i++)
        is_only_change &= !ir_is_put_of(in->stmts[i], SP_OFFSET);
    return is_only_change && VG_STACK_REDZONE_SZB >= sizeof(Addr);
}

static Bool overlaps(const IRSB *in, const IRStmt *put, Int offset, IRType type)
{
    Int own = put->Ist.Put.offset;
    return offset < own + sizeofIRType(typeOfIRExpr(in->tyenv, put->Ist.Put.data)) &&
           own < offset + sizeofIRType(type);
}

static Bool must_precede(const IRSB *in, const IRStmt *put, const IRStmt *later)
{
    const IRExpr *value = later->tag == Ist_WrTmp ? later->Ist.WrTmp.data : NULL;
    if (value && value->tag == Iex_Get)
        return overlaps(in, put, value->Iex.Get.offset, value->Iex.Get.ty);
    if (later->tag == Ist_Put)
        return overlaps(in, put, later->Ist.Put.offset,
                        typeOfIRExpr(in->tyenv, later->Ist.Put.data));
    return later->tag == Ist_IMark || later->tag == Ist_Exit || later->tag == Ist_Dirty;
}

// If the change can be moved behind an access of its instruction, it goes as far as it can, since
// the back end delays a load until its value is used. Otherwise the result is its own index.
static Int place_for(const IRSB *in, Int put)
{
    Bool passes_access = False;
    Int next = put + 1;
    for (; next < in->stmts_used && !must_precede(in, in->stmts[put], in->stmts[next]); next++)
        passes_access |= memory_effect(in, in->stmts[next]).address != NULL;
    return passes_access ? next - 1 : put;
}

void exact_faults_delay_registers(IRSB *in)
{
    for (Int i = in->stmts_used - 1; i >= 0; i--) {
        IRStmt *put = in->stmts[i];
        if (put->tag != Ist_Put || !may_be_delayed(in, i))
            continue;
        Int place = place_for(in, i);
        VG_(memmove)(&in->stmts[i], &in->stmts[i + 1], (place - i) * sizeof(IRStmt *));
        in->stmts[place] = put;
    }
}
