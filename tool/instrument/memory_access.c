// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/memory_access.h"

static UInt size_of(const IRSB *in, const IRExpr *value)
{
    return sizeofIRType(typeOfIRExpr(in->tyenv, value));
}

static MemoryEffect guarded_load_effect(const IRLoadG *load)
{
    IRType result, loaded;
    typeOfIRLoadGOp(load->cvt, &result, &loaded);
    return (MemoryEffect){load->addr, load->guard, sizeofIRType(loaded), .reads = True};
}

static MemoryEffect exclusive_effect(const IRSB *in, const IRStmt *statement)
{
    IRExpr *address = statement->Ist.LLSC.addr, *stored = statement->Ist.LLSC.storedata;
    if (stored)
        return (MemoryEffect){address, NULL, size_of(in, stored), .writes = True,
                              .is_atomic = True};
    IRType type = typeOfIRTemp(in->tyenv, statement->Ist.LLSC.result);
    return (MemoryEffect){address, NULL, sizeofIRType(type), .reads = True};
}

MemoryEffect memory_effect(const IRSB *in, const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_WrTmp: {
        const IRExpr *load = statement->Ist.WrTmp.data;
        if (load->tag != Iex_Load)
            return (MemoryEffect){0};
        return (MemoryEffect){load->Iex.Load.addr, NULL, size_of(in, load), .reads = True};
    }
    case Ist_Store:
        return (MemoryEffect){statement->Ist.Store.addr, NULL,
                              size_of(in, statement->Ist.Store.data), .writes = True};
    case Ist_LoadG:
        return guarded_load_effect(statement->Ist.LoadG.details);
    case Ist_StoreG: {
        const IRStoreG *store = statement->Ist.StoreG.details;
        return (MemoryEffect){store->addr, store->guard, size_of(in, store->data), .writes = True};
    }
    case Ist_CAS: {
        const IRCAS *swap = statement->Ist.CAS.details;
        UInt size = size_of(in, swap->dataLo) * (swap->dataHi ? 2 : 1);
        return (MemoryEffect){swap->addr, NULL, size, True, True, True};
    }
    case Ist_LLSC:
        return exclusive_effect(in, statement);
    case Ist_Dirty: {
        const IRDirty *call = statement->Ist.Dirty.details;
        return (MemoryEffect){call->mAddr, NULL, call->mSize,
                              .reads = call->mFx == Ifx_Read || call->mFx == Ifx_Modify,
                              .writes = call->mFx == Ifx_Write || call->mFx == Ifx_Modify};
    }
    default:
        return (MemoryEffect){0};
    }
}

IRTemp memory_loaded_into(const IRStmt *statement)
{
    Bool loads = statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == Iex_Load;
    return loads ? statement->Ist.WrTmp.tmp : IRTemp_INVALID;
}
