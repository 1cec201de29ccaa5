// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/faults.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_machine.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/syscalls.h"
#include "tool/core/memory.h"
#include "tool/direct/gates.h"
#include "tool/runtime/faulted_blocks.h"
#include "tool/runtime/threads.h"

typedef void Handler(Int signal, vki_siginfo_t *info, struct vki_ucontext *context);

// From its start on, the copy and the program's code have the same layout up to any fault.
typedef struct {
    const Block *block;
    UInt position; // in the code cache
    UShort offset; // in the block
    FaultState state;
} Stretch;

// The core leaves these unblocked while the program runs.
static const Int caught_signals[] = {VKI_SIGSEGV, VKI_SIGBUS, VKI_SIGFPE, VKI_SIGILL, VKI_SIGTRAP};
static vki_sigaction_toK_t core_actions[VKI_SIGSEGV + 1];
static UInt uncaught = ~0U; // a bit for each signal

static XArray *stretches; // in order of position
static Exit fault_exit = {.kind = EXIT_FAULT};
static vki_siginfo_t fault;
static struct vki_ucontext at_fault;
const Code *faults_escape;

static Handler *core_handler(Int signal)
{
    return (Handler *)(void *)core_actions[signal].ksa_handler;
}

// The test is the core's, for the stack pointer that a push or a call is about to set.
static Bool grow_stack(const vki_siginfo_t *info, Addr sp)
{
    Addr address = (Addr)info->_sifields._sigfault._addr,
         lowest = VG_PGROUNDDN(sp - sizeof(Addr) - VG_STACK_REDZONE_SZB);
    return info->si_signo == VKI_SIGSEGV && info->si_code == VKI_SEGV_MAPERR && address >= lowest &&
           core_grow_stack(lowest, address);
}

static void handle(Int signal, vki_siginfo_t *info, struct vki_ucontext *context)
{
    struct vki_sigcontext *registers = &context->uc_mcontext;
    Bool was_sent = info->si_code <= VKI_SI_USER;
    if (was_sent || (!faults_escape && !code_cache_position(registers->rip))) {
        core_handler(signal)(signal, info, context);
    } else if (!grow_stack(info, faults_escape ? machine.guest->guest_RSP : registers->rsp)) {
        fault = *info;
        at_fault = *context;
        registers->r11 = (Addr)&fault_exit;
        registers->rip = (Addr)(faults_escape ? faults_escape : gate_to_server(FLAGS_IN_PROCESSOR));
    }
}

static Bool set_action(Int signal, const vki_sigaction_toK_t *action, vki_sigaction_toK_t *old)
{
    return !syscalls_call(__NR_rt_sigaction, signal, (UWord)action, (UWord)old,
                          sizeof(vki_sigset_t));
}

Bool faults_catch(void)
{
    for (UInt i = 0; uncaught && i < COUNT_OF(caught_signals); i++) {
        Int signal = caught_signals[i];
        if (!(uncaught >> signal & 1))
            continue;
        if (!set_action(signal, NULL, &core_actions[signal]))
            return False;
        vki_sigaction_toK_t ours = core_actions[signal];
        ours.ksa_handler = (void *)handle;
        ours.sa_flags |= VKI_SA_ONSTACK;
        if (!set_action(signal, &ours, NULL))
            return False;
    }
    uncaught = 0;
    return True;
}

void faults_make_way(UWord signal)
{
    if (signal < COUNT_OF(core_actions) && core_handler((Int)signal) && !(uncaught >> signal & 1)) {
        set_action((Int)signal, &core_actions[signal], NULL);
        uncaught |= 1U << signal;
    }
}

// The program's stack is no place for a handler: it may be full, and the program owns all of it.
// The lower half of the thread's own stack in the core is free whenever the program runs.
Bool faults_prepare_thread(void)
{
    const NSegment *own = VG_(am_find_nsegment)((Addr)__builtin_frame_address(0));
    vki_stack_t stack = {.ss_sp = (void *)own->start, .ss_size = (own->end + 1 - own->start) / 2};
    return !syscalls_call(__NR_sigaltstack, (UWord)&stack, 0, 0, 0);
}

void faults_note(const Block *block, Addr address, FaultState state)
{
    static Stretch last;
    Stretch stretch = {block, code_cache_position_here(), address - block->code.start, state};
    if (!stretches)
        stretches = NEW_ARRAY(Stretch);
    if (VG_(sizeXA)(stretches) && block == last.block &&
        stretch.position - stretch.offset == last.position - last.offset &&
        state.has_r10 == last.state.has_r10 && state.has_r11 == last.state.has_r11 &&
        state.is_counted == last.state.is_counted && state.borrowed == last.state.borrowed)
        return;
    VG_(addToXA)(stretches, &stretch);
    last = stretch;
}

void faults_forget_all(void)
{
    if (stretches)
        VG_(dropTailXA)(stretches, VG_(sizeXA)(stretches));
}

// The last one that starts at or before the position.
static const Stretch *stretch_at(UInt position)
{
    Word low = 0, high = VG_(sizeXA)(stretches);
    while (high - low > 1) {
        Word middle = low + (high - low) / 2;
        if (ELEMENT(Stretch, stretches, middle).position <= position)
            low = middle;
        else
            high = middle;
    }
    return VG_(indexXA)(stretches, low);
}

static void restore_registers(FaultState state)
{
    if (state.has_r10)
        machine.own[R10] = at_fault.uc_mcontext.r10;
    if (state.has_r11)
        machine.own[R11] = at_fault.uc_mcontext.r11;
    if (state.borrowed != NO_REG)
        (&machine.guest->guest_RAX)[(Int)state.borrowed] = machine.own[(Int)state.borrowed];
}

// As in a translation, the turn that faults has passed the test of RCX and is not counted.
static void count_turns(const Block *block)
{
    ULong turns = machine.repeats - machine.guest->guest_RCX;
    machine.counters[block->slot].count += turns;
    if (block->flags & BLOCK_COUNTS_PASSES)
        machine.counters[block->slot + 1].count += turns + 1;
    callstack_add_to_clock(block, (Long)turns);
}

void faults_recover(void)
{
    UInt position = code_cache_position(at_fault.uc_mcontext.rip);
    const Stretch *stretch = stretch_at(position);
    const Block *block = stretch->block;
    Addr address = block->code.start + stretch->offset + (position - stretch->position);
    tl_assert2(range_holds(block->code, address), "Arcgrind's own code has faulted in a copy.");
    restore_registers(stretch->state);
    machine.guest->guest_RIP = address;
    if (fault.si_signo == VKI_SIGFPE || fault.si_signo == VKI_SIGILL)
        fault._sifields._sigfault._addr = (void *)address;

    threads_pause_code();
    if (stretch->state.is_in_bulk) {
        count_turns(block);
    } else {
        machine.counters[block->slot].count += !stretch->state.is_counted;
        faulted_recount(block, address);
    }
    threads_continue_code();
}

void faults_deliver(void)
{
    core_handler(fault.si_signo)(fault.si_signo, &fault, &at_fault);
}
