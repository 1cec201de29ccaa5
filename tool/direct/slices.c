// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/slices.h"

#include "libvex_trc_values.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/syscalls.h"
#include "tool/core/debugger.h"
#include "tool/direct/by_vex.h"
#include "tool/direct/clocks.h"
#include "tool/direct/copies.h"
#include "tool/direct/faults.h"
#include "tool/direct/light_frames.h"

// What the kernel has for the host's thread.
typedef struct {
    Bool has_handler_stack, has_fs_base;
    Addr fs_base;
} HostThread;

static HostThread *host_threads; // by ThreadId
static ULong slices;

void slices_init(void)
{
    host_threads = VG_(calloc)("arcgrind.host_threads", VG_N_THREADS, sizeof *host_threads);
}

void slices_begin_thread(ThreadId tid)
{
    host_threads[tid] = (HostThread){0};
}

// The tool has no thread-local storage, so the program's FS base can stay in place. The kernel
// refuses only a base that no access could use.
static void prepare_host_thread(const VexGuestAMD64State *guest)
{
    HostThread *host = &host_threads[VG_(get_running_tid)()];
    host->has_handler_stack = host->has_handler_stack || faults_prepare_thread();
    tl_assert2(host->has_handler_stack && faults_catch(),
               "The system does not let Arcgrind catch faults. Use --direct=no.");
    if (host->has_fs_base && host->fs_base == guest->guest_FS_CONST)
        return;
    host->fs_base = guest->guest_FS_CONST;
    host->has_fs_base = True;
    if (syscalls_call(__NR_arch_prctl, VKI_ARCH_SET_FS, host->fs_base, 0, 0))
        syscalls_call(__NR_arch_prctl, VKI_ARCH_SET_FS, 0, 0, 0);
}

static void run_copies(VexGuestAMD64State *guest, Code *first)
{
    gates_take_state(guest);
    clocks_start((Long)guest->host_EvC_COUNTER * INSTRUCTIONS_PER_BLOCK);
    light_frames_start();
    core_hold_debugger_off();
    gates_run(first);
    gates_give_state();
    guest->host_EvC_COUNTER = MAX(clocks_instructions_left(), 0) / INSTRUCTIONS_PER_BLOCK;
    core_let_debugger_in(!guest->host_EvC_COUNTER);
}

// The address has had a copy, but now the core has to translate it.
static UWord discard_gate(VexGuestAMD64State *guest)
{
    guest->guest_CMSTART = guest->guest_RIP;
    guest->guest_CMLEN = 1;
    return VEX_TRC_JMP_INVALICACHE;
}

UWord slices_run(VexGuestAMD64State *guest)
{
    slices++;
    copies_make_room();
    Code *next = copies_body(guest->guest_RIP, BODY);
    if (!next)
        return discard_gate(guest);
    prepare_host_thread(guest);
    UWord request = VEX_TRC_JMP_BORING;
    while (next) {
        run_copies(guest, next);
        if (machine.exit && machine.exit->kind == EXIT_FAULT)
            faults_deliver();
        next = machine.exit && machine.exit->kind == EXIT_BY_VEX
                   ? by_vex_run(machine.exit, guest, &request)
                   : NULL;
    }
    return request;
}

ULong slices_count(void)
{
    return slices;
}
