// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/stack_pointer.h"

#include "tool/base/arch.h"
#include "tool/instrument/ir.h"

enum {
    SP_OFFSET = offsetof(VexGuestArchState, GUEST_SP),
    FP_OFFSET = offsetof(VexGuestArchState, GUEST_FP)
};

// Where a value comes from. The frame pointer starts as near the stack pointer.
typedef enum __attribute__((packed)) { ELSEWHERE, CONSTANT, NEAR_SP, SP_PLUS_VARIABLE } Origin;

typedef struct {
    Origin *of_temporaries;
    Origin of_frame_pointer;
} Origins;

static Origin origin_of(const Origins *origins, const IRExpr *value)
{
    switch (value->tag) {
    case Iex_Get:
        return value->Iex.Get.offset == SP_OFFSET   ? NEAR_SP
               : value->Iex.Get.offset == FP_OFFSET ? origins->of_frame_pointer
                                                    : ELSEWHERE;
    case Iex_Const:
        return CONSTANT;
    case Iex_RdTmp:
        return origins->of_temporaries[value->Iex.RdTmp.tmp];
    case Iex_Binop: {
        // alloca() subtracts its size; to add a variable may be to go somewhere else.
        Origin origin = origin_of(origins, value->Iex.Binop.arg1);
        Bool adds_variable = value->Iex.Binop.op == WORD_OP(Add) &&
                             origin_of(origins, value->Iex.Binop.arg2) != CONSTANT;
        if (origin == CONSTANT)
            return ELSEWHERE;
        return origin == NEAR_SP && adds_variable ? SP_PLUS_VARIABLE : origin;
    }
    default:
        return ELSEWHERE;
    }
}

static SpLoad kind_of_load(const IRSB *in, Origin origin)
{
    if (in->jumpkind == Ijk_Ret)
        return origin == SP_PLUS_VARIABLE ? FREES_ARGUMENTS : FREES_FRAME;
    Bool jumps = in->next->tag != Iex_Const && in->jumpkind != Ijk_Call;
    return jumps || origin == SP_PLUS_VARIABLE ? FREES_NOTHING : FREES_VARIABLES;
}

LoadOfSp stack_pointer_find_load(const IRSB *in)
{
    SizeT size = (in->tyenv->types_used + 1) * sizeof(Origin);
    Origins origins = {VG_(memset)(LibVEX_Alloc(size), ELSEWHERE, size), NEAR_SP};
    Addr instruction = 0;
    for (Int i = 0; i < in->stmts_used; i++) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag == Ist_IMark)
            instruction = statement->Ist.IMark.addr;
        if (statement->tag == Ist_WrTmp)
            origins.of_temporaries[statement->Ist.WrTmp.tmp] =
                origin_of(&origins, statement->Ist.WrTmp.data);
        if (ir_is_put_of(statement, FP_OFFSET))
            origins.of_frame_pointer = origin_of(&origins, statement->Ist.Put.data);
        if (!ir_is_put_of(statement, SP_OFFSET))
            continue;
        Origin origin = origin_of(&origins, statement->Ist.Put.data);
        if (origin != NEAR_SP && typeOfIRExpr(in->tyenv, statement->Ist.Put.data) == WORD_TYPE)
            return (LoadOfSp){i, instruction, kind_of_load(in, origin)};
    }
    return (LoadOfSp){.statement = -1};
}
