// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/vex_limits.h"

#include "pub_tool_libcsetjmp.h"
#include "pub_tool_options.h"
#include "tool/base/options.h"
#include "tool/core/translator.h"

VexTranslateResult translate_by_vex(VexTranslateArgs *request) __asm__("__real_LibVEX_Translate");
VexTranslateResult vex_limits_translate(VexTranslateArgs *) __asm__("__wrap_LibVEX_Translate");

__typeof__(sanityCheckIRSB) check_by_vex __asm__("__real_sanityCheckIRSB");
__typeof__(sanityCheckIRSB) vex_limits_check __asm__("__wrap_sanityCheckIRSB");

// VEX's checks find only faults of its own and of ours, and take a seventh of a translation.
void vex_limits_check(const IRSB *code, const HChar *step, Bool must_be_flat, IRType word)
{
    if (options.check_ir)
        check_by_vex(code, step, must_be_flat, word);
}

#if defined(VGA_arm64) && defined(__clang__)

// Clang lacks the setjmp that the core's header uses here, so VEX's failures stay fatal.
Bool vex_attempt(Bool (*work)(void *closure), void *closure)
{
    return work(closure);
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
static NEVER_INLINE Bool work_or_fail(Bool (*work)(void *closure), void *closure)
{
    if (VG_MINIMAL_SETJMP(after_failure))
        return False;
    return work(closure);
}

Bool vex_attempt(Bool (*work)(void *closure), void *closure)
{
    VexHandlers usual = core_swap_vex_handlers((VexHandlers){give_up, hold_message});
    Bool has_succeeded = work_or_fail(work, closure);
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

typedef struct {
    VexTranslateArgs *request;
    VexTranslateResult result;
} Attempt;

static Bool translate(void *closure)
{
    Attempt *attempt = closure;
    attempt->result = translate_by_vex(attempt->request);
    return attempt->result.status != VexTransOutputFull;
}

// A failure that is not for lack of room comes back with one instruction, and VEX then reports it.
VexTranslateResult vex_limits_translate(VexTranslateArgs *request)
{
    Attempt attempt = {.request = request};
    for (VexControl settings = *core_vex_settings(); settings.guest_max_insns > 1;) {
        if (vex_attempt(translate, &attempt))
            return attempt.result;
        settings.guest_max_insns /= 2;
        *core_vex_settings() = settings;
        if (VG_(clo_verbosity) > 1)
            VG_(dmsg)("VEX cannot translate the code at 0x%lx; trying %d instructions at most\n",
                      request->guest_bytes_addr, settings.guest_max_insns);
    }
    return translate_by_vex(request);
}
