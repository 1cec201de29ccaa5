// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/translation.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcsetjmp.h"
#include "pub_tool_options.h"
#include "tool/core/translator.h"
#include "tool/base/options.h"

VexTranslateResult translation_by_vex(VexTranslateArgs *request) __asm__("__real_LibVEX_Translate");
VexTranslateResult translation_make(VexTranslateArgs *request) __asm__("__wrap_LibVEX_Translate");

__typeof__(sanityCheckIRSB) check_by_vex __asm__("__real_sanityCheckIRSB");
__typeof__(sanityCheckIRSB) translation_check __asm__("__wrap_sanityCheckIRSB");

static const VexTranslateArgs *current;
static TranslationListener listener;
static Outline outline;
static const IRSB *instrumented_by_us;
static __typeof__((VexTranslateArgs){0}.instrument1) instrument_by_core;

void translation_listen(TranslationListener new_listener)
{
    listener = new_listener;
}

Bool translation_stays_cold(const Block *block)
{
    return listener.can_run && outline.is_plain && listener.can_run(block);
}

Outline *translation_outline(void)
{
    return &outline;
}

IRSB *translation_note_instrumented(IRSB *instrumented)
{
    instrumented_by_us = instrumented;
    return instrumented;
}

// The core calls the tool, and then adds the debugger's checks to a new superblock if any are due.
static IRSB *instrument(void *closure, IRSB *in, const VexGuestLayout *layout,
                        const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                        IRType host_word)
{
    instrumented_by_us = NULL;
    IRSB *out = instrument_by_core(closure, in, layout, extents, host, guest_word, host_word);
    outline.is_plain &= out == instrumented_by_us;
    return out;
}

// Not one that bypasses a redirection, or that is made to be printed or profiled.
static Bool is_ordinary(const VexTranslateArgs *request)
{
    return request->disp_cp_xindir && !request->traceflags && !request->addProfInc;
}

// VEX's checks find only faults of its own and of ours, and take a seventh of a short run.
void translation_check(const IRSB *code, const HChar *step, Bool must_be_flat, IRType word)
{
    if (options.check_ir)
        check_by_vex(code, step, must_be_flat, word);
}

static Bool needs_self_check(Range code)
{
    VexGuestExtents extents = {.base = {code.start}, .len = {code.end - code.start}, .n_used = 1};
    VexRegisterUpdates unused = VG_(clo_vex_control).iropt_register_updates_default;
    return current->needs_self_check(current->callback_opaque, &unused, &extents) != 0;
}

// The translation itself could change writable code, before it gets to the copy.
static Bool is_read_only(Range code)
{
    const NSegment *segment = VG_(am_find_nsegment)(code.start);
    return segment && segment->hasR && !segment->hasW && code.end - 1 <= segment->end;
}

Bool translation_may_copy(Range code)
{
    VexGuestExtents *extents = current ? current->guest_extents : NULL;
    if (!extents || extents->n_used == COUNT_OF(extents->base) || !is_read_only(code) ||
        !current->chase_into_ok(current->callback_opaque, code.start) || needs_self_check(code))
        return False;
    extents->base[extents->n_used] = code.start;
    extents->len[extents->n_used++] = code.end - code.start;
    return True;
}

#if defined(VGA_arm64) && defined(__clang__)

// Clang lacks the setjmp that the core's header uses here, so VEX's failures stay fatal.
static Bool attempt(VexTranslateArgs *request, VexTranslateResult *result)
{
    *result = translation_by_vex(request);
    return result->status != VexTransOutputFull;
}

#else

static VG_MINIMAL_JMP_BUF(after_failure);
static XArray *held_messages;

static __attribute__((noreturn)) void give_up(void)
{
    VG_MINIMAL_LONGJMP(after_failure);
}

static void hold_message(const HChar *text, SizeT size)
{
    if (!held_messages)
        held_messages = NEW_ARRAY(HChar);
    VG_(addBytesToXA)(held_messages, text, (Word)size);
}

// The tool's own state survives a failure, since only the building of IR uses VEX's memory.
static NEVER_INLINE Bool translate_or_fail(VexTranslateArgs *request, VexTranslateResult *result)
{
    if (VG_MINIMAL_SETJMP(after_failure))
        return False;
    *result = translation_by_vex(request);
    return result->status != VexTransOutputFull;
}

// What VEX says during an attempt is shown only if the attempt succeeds.
static Bool attempt(VexTranslateArgs *request, VexTranslateResult *result)
{
    VexHandlers usual = core_swap_vex_handlers((VexHandlers){give_up, hold_message});
    Bool has_succeeded = translate_or_fail(request, result);
    core_swap_vex_handlers(usual);
    if (held_messages) {
        if (has_succeeded && VG_(sizeXA)(held_messages))
            usual.log(VG_(indexXA)(held_messages, 0), VG_(sizeXA)(held_messages));
        VG_(deleteXA)(held_messages);
        held_messages = NULL;
    }
    return has_succeeded;
}

#endif

// A failure that is not for lack of room comes back with one instruction, and VEX then reports it.
VexTranslateResult translation_make(VexTranslateArgs *request)
{
    VexTranslateResult result;
    Int usual_length = VG_(clo_vex_control).guest_max_insns, length = usual_length;
    current = request;
    instrument_by_core = request->instrument1;
    request->instrument1 = instrument;
    while (length > 1 && !attempt(request, &result)) {
        length /= 2;
        core_set_superblock_length(length);
        if (VG_(clo_verbosity) > 1)
            VG_(dmsg)("VEX cannot translate the code at 0x%lx; trying %d instructions at most\n",
                      request->guest_bytes_addr, length);
    }
    if (length <= 1)
        result = translation_by_vex(request);
    core_set_superblock_length(usual_length);
    current = NULL;
    if (listener.adopt && result.status == VexTransOK && is_ordinary(request))
        listener.adopt(request, &outline);
    return result;
}
