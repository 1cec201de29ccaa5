// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/arch.h"
#include "tool/instrument/translation.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_options.h"
#include "tool/core/translator.h"
#include "tool/instrument/clock_ir.h"
#include "tool/instrument/code_rights.h"
#include "tool/instrument/exact_faults.h"
#include "tool/instrument/fused_arithmetic.h"
#include "tool/instrument/instrument.h"
#include "tool/instrument/memory_access.h"
#include "tool/runtime/threads.h"

// What --px-default and --px-file-backed say. Faults are at least that exact in any case.
static VexRegisterUpdates counted_updates, counted_updates_in_files;

// Chasing hides calls and runs instructions that the program skips; unrolling repeats them.
static void keep_blocks_plain(void)
{
    VG_(clo_vex_control).guest_chase = False;
    VG_(clo_vex_control).iropt_unroll_thresh = 0;
}

void translation_set_defaults(void)
{
    keep_blocks_plain();
    VG_(clo_vex_control).iropt_register_updates_default = VexRegUpdSpAtMemAccess;
    VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess;
}

void translation_init(void)
{
    VexControl *settings = &VG_(clo_vex_control);
    if (settings->guest_chase || settings->iropt_unroll_thresh)
        VG_(fmsg)("Warning: exact counts need --vex-guest-chase=no and "
                  "--vex-iropt-unroll-thresh=0, so those are used.\n");
    keep_blocks_plain();
    counted_updates = settings->iropt_register_updates_default;
    counted_updates_in_files = VG_(clo_px_file_backed);
    settings->iropt_register_updates_default = VG_(clo_px_file_backed) = VexRegUpdAllregsAtEachInsn;
    code_rights_init();
}

static VexRegisterUpdates counted_updates_at(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment && segment->kind == SkFileC ? counted_updates_in_files : counted_updates;
}

void translation_set_for_running(Int instructions)
{
    *core_vex_settings() = VG_(clo_vex_control);
    if (instructions)
        core_vex_settings()->guest_max_insns = instructions;
}

void translation_set_for_counting(Addr address)
{
    translation_set_for_running(0);
    core_vex_settings()->iropt_register_updates_default = counted_updates_at(address);
}

static Bool optimises_twice(void)
{
    return options.cache_sim && threads_are_instrumented();
}

void translation_prepare(Addr address)
{
    Bool needs_check = code_needs_check((Range){address, address + 1});
    core_swap_code_checks(needs_check ? CHECK_ALL_CODE : CHECK_NO_CODE);
    translation_set_for_running(0);
    if (optimises_twice())
        core_vex_settings()->iropt_level = 0;
}

// The array has room for the temporaries that optimising and a PLT stub add, whose loads count.
static const Bool *find_counted_loads(const IRSB *in, const IRSB *as_counted, const IRSB *as_run)
{
    enum { ADDED_FOR_STUB = 1 };
    SizeT count = MAX(as_counted->tyenv->types_used, as_run->tyenv->types_used) + ADDED_FOR_STUB;
    Bool *is_counted = VG_(memset)(LibVEX_Alloc(count), True, count);
    VG_(memset)(is_counted, False, in->tyenv->types_used);
    for (Int i = 0; i < as_counted->stmts_used; i++)
        if (memory_loaded_into(as_counted->stmts[i]) != IRTemp_INVALID)
            is_counted[memory_loaded_into(as_counted->stmts[i])] = True;
    return is_counted;
}

// On arm64 VEX takes a plain `b` for a call, as it does `bl`.
static void correct_jump_kind(IRSB *in, const VexGuestExtents *extents)
{
    UInt last = extents->n_used - 1;
    const UChar *end = (const UChar *)(extents->base[last] + extents->len[last]);
    if (in->jumpkind == Ijk_Call && !arch_ends_with_call(end))
        in->jumpkind = Ijk_Boring;
}

IRSB *translation_instrument(IRSB *in, Function *origin, Bool is_redirected,
                             VexGuestExtents *extents, ULong *tally)
{
    Setting setting = {origin, is_redirected, NULL};
    const IRSB *as_decoded = in, *as_counted = NULL;
    if (CALL_PUSH_SIZE == 0)
        correct_jump_kind(in, extents);
    if (optimises_twice()) {
        Addr address = extents->base[0];
        core_vex_settings()->iropt_level = VG_(clo_vex_control).iropt_level;
        as_counted = core_optimise(deepCopyIRSB(in), address, counted_updates_at(address));
        in = core_optimise(deepCopyIRSB(in), address, VexRegUpdAllregsAtEachInsn);
    }
    in = fused_arithmetic_rewrite(in);
    exact_faults_delay_registers(in);
    clock_ir_rewrite(in);
    if (!threads_are_instrumented())
        return in;
    if (as_counted)
        setting.counted_loads = find_counted_loads(as_decoded, as_counted, in);

    // With a stub's extent, the core discards the translation with it and stops at its breakpoints.
    Outline outline = outline_superblock(in, &setting);
    if (outline.stub.slot) {
        extents->base[extents->n_used] = outline.stub.code.start;
        extents->len[extents->n_used++] = outline.stub.code.end - outline.stub.code.start;
    }
    return instrument_superblock(in, &outline, tally);
}
