// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/direct.h"

#include "pub_tool_machine.h"
#include "pub_tool_options.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/debugger.h"
#include "tool/core/translator.h"
#include "tool/direct/by_vex.h"
#include "tool/direct/clocks.h"
#include "tool/direct/computed.h"
#include "tool/direct/copies.h"
#include "tool/direct/exits.h"
#include "tool/direct/faults.h"
#include "tool/direct/frames.h"
#include "tool/direct/light_allocations.h"
#include "tool/direct/light_events.h"
#include "tool/direct/light_frames.h"
#include "tool/direct/lock_calls.h"
#include "tool/direct/slices.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/translation.h"
#include "tool/runtime/threads.h"

static Bool is_on;
static Addr gate_address; // of the translation that is being made, if that is to be a gate
static Refusal refusal;   // of that one otherwise
static ULong tallies[REFUSALS];

static const HChar *obstacle(void)
{
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(NULL, &host);
    if (!(host.hwcaps & VEX_HWCAPS_AMD64_AVX))
        return "this processor lacks AVX";
    if (options.simulate_wb || options.cacheuse)
        return "--simulate-wb and --cacheuse need it";
    return options.dump_every_bb ? "--dump-every-bb counts VEX's blocks" : NULL;
}

// A program can read its own memory map, so the code cache is mapped in any mode.
void direct_init(void)
{
    Bool has_memory = code_cache_open();
    const HChar *reason = obstacle();
    if (options.direct == DIRECT_NO)
        return;
    if (!has_memory)
        VG_(umsg)(
            "Warning: all code runs through VEX, since the system refuses memory for code.\n");
    else if (reason && VG_(clo_verbosity) > 1)
        VG_(umsg)("All code runs through VEX, since %s.\n", reason);
    is_on = has_memory && !reason;
    if (!is_on)
        return;
    clocks_init();
    light_frames_init();
    shortcuts_init();
    slices_init();
    gates_init(slices_run, exits_serve);
    by_vex_init();
    computed_init();
    frames_init();
    light_events_init();
    light_allocations_init();
    lock_calls_init();
    code_cache_keep();
}

void direct_begin_thread(ThreadId tid)
{
    if (is_on)
        slices_begin_thread(tid);
}

void direct_forked_child(ThreadId tid UNUSED)
{
    core_forget_debugger();
}

void direct_before_syscall(UInt number, const UWord *arguments)
{
    if (number == __NR_rt_sigaction && arguments[1])
        faults_make_way((UInt)arguments[0]);
}

// If the thread is elsewhere, the core has redirected that address to this one.
Bool direct_takes_over(ThreadId tid, Addr address)
{
    gate_address = 0;
    refusal = REFUSED_FOR_CORE;
    if (!is_on || !threads_are_instrumented() || !threads_exists(tid) ||
        VG_(get_IP)(tid) != address)
        return False;
    threads_prepare(tid);
    links_retire(address, NO_BODY);
    copies_make_room();
    if (!copies_body(address, BODY)) {
        refusal = copies_last_refusal();
        return False;
    }
    gate_address = address;
    core_swap_code_checks(CHECK_NO_CODE);
    translation_set_for_running(1);
    core_vex_settings()->iropt_level = 0;
    return True;
}

IRSB *direct_gate_for(const IRSB *in, Addr address)
{
    if (!gate_address || address != gate_address)
        return NULL;
    gate_address = 0;
    IRSB *out = deepCopyIRSBExceptStmts(in);
    for (Int i = 0; i < in->stmts_used && !out->stmts_used; i++)
        if (in->stmts[i]->tag == Ist_IMark)
            addStmtToIRSB(out, in->stmts[i]);
    ir_put(out, in->offsIP, ir_word(address));
    ir_call(out, NULL, "copies", (void *)gate_from_core(), mkIRExprVec_0());
    out->next = ir_word(address);
    out->jumpkind = Ijk_Boring;
    return out;
}

ULong *direct_tally(void)
{
    return is_on && VG_(clo_stats) ? &tallies[refusal] : NULL;
}

void direct_discard(Addr address)
{
    links_discard(address);
}

static void print_share(ULong count, ULong all, const HChar *what)
{
    enum { HUNDREDTHS = 100, SCALE = 100 * HUNDREDTHS };
    ULong share = (ULong)((double)count * SCALE / (double)MAX(all, 1));
    VG_(dmsg)("direct: %'llu instructions (%llu.%02llu%%) %s\n", count, share / HUNDREDTHS,
              share % HUNDREDTHS, what);
}

void direct_print_statistics(void)
{
    static const HChar *const reasons[REFUSALS] = {
        [REFUSED_FOR_CORE] = "ran through VEX, in superblocks that the core redirects",
        [REFUSED_FOR_DEBUGGER] = "ran through VEX, in superblocks with breakpoints",
        [REFUSED_FOR_FLOW] = "ran through VEX, in superblocks with unusual jumps",
        [REFUSED_FOR_ACCESS] = "ran through VEX, in superblocks with unusual accesses"};
    if (!is_on)
        return;
    ULong all = clocks_instructions_run(), by_vex = by_vex_instructions_run();
    for (Refusal i = 0; i < REFUSALS; i++)
        all += tallies[i];
    print_share(clocks_instructions_run() - by_vex, all, "ran in copies");
    print_share(by_vex, all, "ran through VEX, since they cannot be copied");
    for (Refusal i = 0; i < REFUSALS; i++)
        if (tallies[i])
            print_share(tallies[i], all, reasons[i]);
    VG_(dmsg)("direct: entered %'llu times; %'lu bytes of code, emptied %'u times\n",
              slices_count(), code_cache_used(), copies_times_emptied());
    VG_(dmsg)("direct: C served %'llu jumps, %'llu calls, %'llu calls without a shortcut, %'llu "
              "computed targets, %'llu returns, %'llu visits and %'llu faults\n",
              exits_served(EXIT_LINK) + exits_served(EXIT_STALE), exits_served(EXIT_ENTER),
              exits_served(EXIT_LACKS_SHORTCUT),
              exits_served(EXIT_NOT_FOUND) + exits_served(EXIT_COUNT_JUMP) +
                  exits_served(EXIT_COMPUTED_JUMP),
              exits_served(EXIT_RETURN),
              exits_served(EXIT_OTHER_FUNCTION) + exits_served(EXIT_LOAD_OF_SP) +
                  exits_served(EXIT_ALLOCATION) + exits_served(EXIT_BY_VEX),
              exits_served(EXIT_FAULT));
}
