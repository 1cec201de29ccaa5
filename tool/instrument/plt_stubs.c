// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/plt_stubs.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_vki.h"
#include "tool/core/translator.h"
#include "tool/instrument/code_rights.h"
#include "tool/instrument/ir.h"
#include "tool/symbols/functions.h"

#if defined(VGA_amd64)

static Bool last_instruction_may_exit(const IRSB *block)
{
    Int i = block->stmts_used - 1;
    while (i >= 0 && block->stmts[i]->tag != Ist_IMark && block->stmts[i]->tag != Ist_Exit)
        i--;
    return i < 0 || block->stmts[i]->tag == Ist_Exit;
}

static Bool starts_with(Addr code, const HChar *bytes)
{
    return VG_(memcmp)((const void *)code, bytes, VG_(strlen)(bytes)) == 0;
}

// [endbr64] [bnd] jmp *slot(%rip)
static void append_stub(IRSB *block, Range stub, AppendedStub *appended)
{
    enum { JUMP_LENGTH = 6, OFFSET_LENGTH = 4, LONGEST_STUB = 11 };
    if (!VG_(am_is_valid_for_client)(stub.start, LONGEST_STUB, VKI_PROT_READ | VKI_PROT_EXEC))
        return;
    Addr jump = stub.start + (starts_with(stub.start, "\xF3\x0F\x1E\xFA") ? 4 : 0);
    Addr end = jump + starts_with(jump, "\xF2") + JUMP_LENGTH;
    if (end > stub.end || !starts_with(end - JUMP_LENGTH, "\xFF\x25") ||
        !code_is_fixed((Range){stub.start, end}) || core_redirects(stub.start))
        return;
    Int offset;
    VG_(memcpy)(&offset, (const void *)(end - OFFSET_LENGTH), sizeof offset);
    appended->code = (Range){stub.start, end};
    appended->slot = end + offset;
    if (jump != stub.start)
        addStmtToIRSB(block, IRStmt_IMark(stub.start, jump - stub.start, 0));
    addStmtToIRSB(block, IRStmt_IMark(jump, end - jump, 0));
    ir_put(block, block->offsIP, ir_word(jump)); // for a fault
    block->next = ir_load(block, Ity_I64, ir_word(appended->slot), 0);
}

AppendedStub plt_stubs_append(IRSB *block)
{
    AppendedStub appended = {.first_statement = block->stmts_used};
    if (block->next->tag != Iex_Const || last_instruction_may_exit(block) ||
        (block->jumpkind != Ijk_Call && block->jumpkind != Ijk_Boring))
        return appended;
    Addr target = block->next->Iex.Const.con->Ico.U64;
    const Function *stub = functions_region_at(target).function;
    if (stub && function_is_skipped_stub(stub) && stub->range.start == target)
        append_stub(block, stub->range, &appended);
    return appended;
}

#else

AppendedStub plt_stubs_append(IRSB *block)
{
    return (AppendedStub){.first_statement = block->stmts_used};
}

#endif
