// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/dispatcher.h"

#if defined(VGA_amd64)

#include "libvex_guest_amd64.h"
#include "pub_tool_machine.h"

typedef struct {
    UInt length, what_next, hint;
    IRJumpKind jump_kind;
} DisResult;

enum { DIS_STOP_HERE = 0x10, DIS_HINT_VERBOSE = 0x21, TRACE_FRONT_END = 1 << 7 };

extern DisResult disInstr_AMD64(IRSB *, const UChar *, Long, Addr, VexArch, const VexArchInfo *,
                                const VexAbiInfo *, VexEndness, Bool);
extern void vexSetAllocModeTEMP_and_clear(void);
extern Int vex_traceflags;
extern VexGuestLayout amd64guest_layout;
extern void VG_(am_set_segment_hasT)(Addr);
extern void VG_(add_to_transtab)(const VexGuestExtents *, Addr, Addr, UInt, Bool, Int, UInt);
extern IRSB *VG_(instrument_for_gdbserver_if_needed)(IRSB *, const VexGuestLayout *,
                                                     const VexGuestExtents *, IRType, IRType);
extern void VG_(disp_cp_xassisted)(void);

static Bool never_chases(void *closure UNUSED, Addr address UNUSED)
{
    return False;
}

static UInt checks_no_extent(void *closure UNUSED, VexRegisterUpdates *updates UNUSED,
                             const VexGuestExtents *extents UNUSED)
{
    return 0;
}

static const VexTranslateArgs *plain_request(void)
{
    static VexTranslateArgs request;
    if (request.chase_into_ok)
        return &request;
    VG_(machine_get_VexArchInfo)(&request.arch_guest, &request.archinfo_guest);
    VG_(machine_get_VexArchInfo)(&request.arch_host, &request.archinfo_host);
    LibVEX_default_VexAbiInfo(&request.abiinfo_both);
    request.abiinfo_both.guest_stack_redzone_size = VG_STACK_REDZONE_SZB;
    request.abiinfo_both.guest_amd64_assume_fs_is_const = True;
    request.abiinfo_both.guest_amd64_assume_gs_is_const = True;
    request.chase_into_ok = never_chases;
    request.needs_self_check = checks_no_extent;
    return &request;
}

VexTranslateArgs core_request_for(Addr address, VexGuestExtents *extents, const void *on_exit)
{
    VexTranslateArgs request = *plain_request();
    request.guest_bytes = (const UChar *)address;
    request.guest_bytes_addr = address;
    request.guest_extents = extents;
    request.disp_cp_xassisted = on_exit;
    return request;
}

void core_clear_ir(void)
{
    vexSetAllocModeTEMP_and_clear();
}

DecodedByVex core_decode_instruction(IRSB *out, Addr address)
{
    const VexTranslateArgs *request = plain_request();
    DisResult result =
        disInstr_AMD64(out, (const UChar *)address, 0, address, VexArchAMD64,
                       &request->archinfo_guest, &request->abiinfo_both, VexEndnessLE, False);
    return (DecodedByVex){result.length,
                          result.what_next == DIS_STOP_HERE ? result.jump_kind : Ijk_INVALID,
                          result.hint == DIS_HINT_VERBOSE};
}

UInt core_print_instruction(Addr address)
{
    vex_traceflags = TRACE_FRONT_END;
    UInt length = core_decode_instruction(emptyIRSB(), address).length;
    vex_traceflags = 0;
    return length;
}

void core_watch_code(Range range, Addr key)
{
    static const UChar illegal[] = {0x0F, 0x0B};
    VexGuestExtents extents = {
        .base = {range.start}, .len = {range.end - range.start}, .n_used = 1};
    VG_(am_set_segment_hasT)(range.start);
    VG_(add_to_transtab)(&extents, key, (Addr)illegal, sizeof illegal, False, -1, 0);
}

Bool core_debugs(const VexGuestExtents *code)
{
    IRSB *empty = emptyIRSB();
    empty->next = mkIRExpr_HWord(code->base[0]);
    return VG_(instrument_for_gdbserver_if_needed)(empty, &amd64guest_layout, code, Ity_I64,
                                                   Ity_I64) != empty;
}

Addr core_scheduler_entry(void)
{
    return (Addr)VG_(disp_cp_xassisted);
}

#endif
