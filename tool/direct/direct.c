// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/direct.h"

#include "pub_tool_machine.h"
#include "pub_tool_options.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"
#include "tool/direct/allocation_calls.h"
#include "tool/direct/cache_checks.h"
#include "tool/direct/computed.h"
#include "tool/direct/faults.h"
#include "tool/direct/frames.h"
#include "tool/direct/gates.h"
#include "tool/direct/links.h"
#include "tool/instrument/translation.h"

enum {
    RUNS_BEFORE_COPYING = 30,
    // Entering and leaving cost about as much as VEX takes for so many instructions.
    SHORTEST_USEFUL_RUN = 100,
    LONGEST_PAUSE_BITS = 12,
    NEVER = 0x7FFFFFFF
};

// What the kernel has for the host's thread.
typedef struct {
    Bool was_prepared, catches_faults, has_fs_base;
    Addr fs_base;
    void *handler_stack;
} HostThread;

static HostThread *host_threads; // by ThreadId
static Bool is_on;
static ULong runs;

// The tool has no thread-local storage, so the program's FS base can stay in place.
static Bool prepare_host_thread(const VexGuestAMD64State *guest)
{
    ThreadId tid = VG_(get_running_tid)();
    HostThread *host = &host_threads[tid];
    if (!host->was_prepared) {
        host->catches_faults = faults_prepare_thread(tid, &host->handler_stack);
        host->has_fs_base = False;
        host->was_prepared = True;
    }
    if (!host->has_fs_base || host->fs_base != guest->guest_FS_CONST) {
        host->fs_base = guest->guest_FS_CONST;
        host->has_fs_base =
            !sr_isError(core_syscall(__NR_arch_prctl, VKI_ARCH_SET_FS, host->fs_base, 0, 0));
    }
    return host->catches_faults && host->has_fs_base;
}

// Where copies are left again at once, the translation goes on without them for ever longer.
static void pause_if_short(Addr address, ULong instructions)
{
    Original *original = originals_find(address);
    if (!original || options.direct == DIRECT_ALWAYS)
        return;
    original->pause_bits =
        instructions >= SHORTEST_USEFUL_RUN ? 0 : MIN(original->pause_bits + 1, LONGEST_PAUSE_BITS);
    original->countdown = MAX(original->countdown, (1 << original->pause_bits) - 1);
}

static Bool enter(VexGuestAMD64State *guest, void *countdown)
{
    Original *original = (Original *)((HChar *)countdown - offsetof(Original, countdown));
    Addr address = original->address;
    original->countdown = original_can_be_copied(original) ? 0 : NEVER;
    // VEX applies another rounding mode to only some instructions, and results must not change.
    if (original->countdown || !guest->host_EvC_COUNTER || guest->guest_SSEROUND != Irrm_NEAREST ||
        !prepare_host_thread(guest))
        return False;

    const ULong *clock = &fastpath_registers(guest)->clock[IR_INDEX];
    ULong before = *clock;
    gates_run(guest, links_copy_of(original));
    pause_if_short(address, *clock - before);
    runs++;
    return True;
}

static void adopt_translation(const VexTranslateArgs *translation, const Outline *outline)
{
    Original *original = originals_add(outline);
    if (!original)
        return;
    original->countdown = options.direct == DIRECT_ALWAYS ? 0 : RUNS_BEFORE_COPYING;
    if (!gates_add_to_translation(translation, &original->countdown))
        originals_remove(original);
}

static const HChar *obstacle(Bool has_code_cache)
{
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(NULL, &host);
    if (!(host.hwcaps & VEX_HWCAPS_AMD64_AVX))
        return "this processor lacks AVX";
    if (options.branch_sim || options.simulate_wb || options.cacheuse)
        return "--branch-sim, --simulate-wb and --cacheuse need it";
    if (options.dump_every_bb)
        return "--dump-every-bb counts VEX's blocks";
    return has_code_cache ? NULL : "the system refuses memory for code";
}

void direct_init(void)
{
    host_threads = VG_(calloc)("arcgrind.host_threads", VG_N_THREADS, sizeof *host_threads);
    const HChar *reason = obstacle(code_cache_open());
    if (options.direct == DIRECT_NO)
        return;
    if (reason) {
        if (VG_(clo_verbosity) > 1)
            VG_(umsg)("All code runs through VEX, since %s.\n", reason);
        return;
    }
    tl_assert(events.static_count <= MOST_CLOCKS);
    is_on = True;
    gates_init(enter, links_serve_exit);
    computed_init();
    frames_init();
    cache_checks_init();
    allocation_calls_init();
    code_cache_keep();
    faults_init();
    translation_listen((TranslationListener){adopt_translation, originals_could_copy});
}

void direct_begin_thread(ThreadId tid)
{
    host_threads[tid].was_prepared = False;
}

void direct_discard(Addr address)
{
    Original *original = originals_find(address);
    if (original)
        links_drop(original);
}

void direct_print_statistics(void)
{
    if (!is_on)
        return;
    VG_(dmsg)("direct: entered %'llu times\n", runs);
    links_print_statistics();
}
