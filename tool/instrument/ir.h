// SPDX-License-Identifier: GPL-2.0-or-later
// Small helpers that append flat IR to a superblock. Each returns an atom.
#ifndef ARCGRIND_INSTRUMENT_IR_H
#define ARCGRIND_INSTRUMENT_IR_H

#include "global.h"
#include "pub_tool_tooliface.h"

#if VG_WORDSIZE == 8
#define WORD_TYPE Ity_I64
#define WORD_OP(name) Iop_##name##64
#define WORD_BELOW Iop_CmpLT64U
#else
#define WORD_TYPE Ity_I32
#define WORD_OP(name) Iop_##name##32
#define WORD_BELOW Iop_CmpLT32U
#endif

// The name and address of a helper, for ir_call().
#define HELPER(function) #function, (void *)(function)

static inline Addr address_in(const IRConst *constant)
{
    return constant->tag == Ico_U64 ? (Addr)constant->Ico.U64 : constant->Ico.U32;
}

static inline IRExpr *ir_word(UWord value)
{
    return mkIRExpr_HWord(value);
}

static inline IRExpr *ir_pointer(const void *pointer)
{
    return ir_word((UWord)pointer);
}

static inline IRExpr *ir_bind(IRSB *out, IRExpr *value)
{
    IRTemp temp = newIRTemp(out->tyenv, typeOfIRExpr(out->tyenv, value));
    addStmtToIRSB(out, IRStmt_WrTmp(temp, value));
    return IRExpr_RdTmp(temp);
}

static inline IRExpr *ir_unary(IRSB *out, IROp op, IRExpr *operand)
{
    return ir_bind(out, IRExpr_Unop(op, operand));
}

static inline IRExpr *ir_binary(IRSB *out, IROp op, IRExpr *left, IRExpr *right)
{
    return ir_bind(out, IRExpr_Binop(op, left, right));
}

static inline IRExpr *ir_offset(IRSB *out, IRExpr *word, UWord offset)
{
    return offset ? ir_binary(out, WORD_OP(Add), word, ir_word(offset)) : word;
}

static inline IRExpr *ir_add64(IRSB *out, IRExpr *value, ULong amount)
{
    return ir_binary(out, Iop_Add64, value, IRExpr_Const(IRConst_U64(amount)));
}

static inline IRExpr *ir_shift_right(IRSB *out, IRExpr *word, UInt bits)
{
    return ir_binary(out, WORD_OP(Shr), word, IRExpr_Const(IRConst_U8(bits)));
}

static inline IRExpr *ir_get(IRSB *out, IRType type, Int offset)
{
    return ir_bind(out, IRExpr_Get(offset, type));
}

static inline void ir_put(IRSB *out, Int offset, IRExpr *value)
{
    addStmtToIRSB(out, IRStmt_Put(offset, value));
}

// Each access computes its own address, which the back end then folds into the instruction.
static inline IRExpr *ir_load(IRSB *out, IRType type, IRExpr *base, UWord offset)
{
    return ir_bind(out, IRExpr_Load(Iend_LE, type, ir_offset(out, base, offset)));
}

static inline void ir_store(IRSB *out, IRExpr *base, UWord offset, IRExpr *value)
{
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, ir_offset(out, base, offset), value));
}

// `guard` is NULL for a call that always happens.
static inline IRDirty *ir_call(IRSB *out, IRExpr *guard, const HChar *name, void *helper,
                               IRExpr **arguments)
{
    IRDirty *call = unsafeIRDirty_0_N(0, name, helper, arguments);
    if (guard)
        call->guard = guard;
    addStmtToIRSB(out, IRStmt_Dirty(call));
    return call;
}

static inline Bool ir_is_put_of(const IRStmt *statement, Int offset)
{
    return statement->tag == Ist_Put && statement->Ist.Put.offset == offset;
}

#endif
