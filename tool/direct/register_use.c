// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/register_use.h"

#include "tool/direct/machine.h"

static UInt register_at(Int offset)
{
    UInt number = (offset - offsetof(VexGuestAMD64State, guest_RAX)) / sizeof(ULong);
    return number < REGISTER_COUNT ? 1U << number : 0;
}

static UInt read_by(const IRExpr *value)
{
    switch (value->tag) {
    case Iex_Const:
    case Iex_RdTmp:
        return 0;
    case Iex_Get:
        return register_at(value->Iex.Get.offset);
    case Iex_Load:
        return read_by(value->Iex.Load.addr);
    case Iex_Unop:
        return read_by(value->Iex.Unop.arg);
    case Iex_Binop:
        return read_by(value->Iex.Binop.arg1) | read_by(value->Iex.Binop.arg2);
    default:
        return ~0U;
    }
}

// It may name too many. To change a part of a register is to read it.
static UInt read_in(const IRSB *ir, const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_IMark:
    case Ist_NoOp:
    case Ist_AbiHint:
        return 0;
    case Ist_WrTmp:
        return read_by(statement->Ist.WrTmp.data);
    case Ist_Store:
        return read_by(statement->Ist.Store.addr) | read_by(statement->Ist.Store.data);
    case Ist_Put: {
        Bool is_whole = typeOfIRExpr(ir->tyenv, statement->Ist.Put.data) == Ity_I64;
        return read_by(statement->Ist.Put.data) |
               (is_whole ? 0 : register_at(statement->Ist.Put.offset));
    }
    default:
        return ~0U;
    }
}

void register_use_note(const IRSB *ir, Int first, Step *step)
{
    enum { WRITTEN_BY_HELPERS = 1 << RAX | 1 << RBX | 1 << RCX | 1 << RDX };
    const Decoded *decoded = &step->decoded;
    UInt named = decoded->registers & TAKEN_REGISTERS, reads = 0, writes = 0;
    for (Int i = first; i < ir->stmts_used; i++) {
        const IRStmt *statement = ir->stmts[i];
        if (statement->tag == Ist_Put)
            writes |= register_at(statement->Ist.Put.offset);
        if (statement->tag == Ist_Dirty)
            writes |= WRITTEN_BY_HELPERS;
        if (named)
            reads |= read_in(ir, statement);
    }
    step->reads = decoded->can_be_copied ? reads & named : 0;
    step->writes = decoded->can_be_copied ? writes : (1U << REGISTER_COUNT) - 1;
}
