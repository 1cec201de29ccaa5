// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/faults.h"

#include "pub_tool_vkiscnums.h"
#include "tool/core/memory.h"
#include "tool/core/signals.h"
#include "tool/core/system.h"
#include "tool/direct/gates.h"
#include "tool/runtime/faulted_blocks.h"
#include "tool/runtime/threads.h"

// The core's own handler runs there too, and it expects as much as its threads have.
enum { HANDLER_STACK_SIZE = 1 << 20 };

typedef struct {
    const Block *block;
    ULong known_addresses;
    UInt start;
    UInt size : 12, offset : 12, has_r10 : 1, has_r11 : 1, saves_rcx : 1;
} Body;

// Each comes with 14 bytes or more, of counting or of the cache simulator's, and an instruction.
static Body bodies[LARGEST_AREA / 15]; // in order of address
static UInt body_count;
static UChar first_handler_stack[HANDLER_STACK_SIZE];
static Exit fault_exit = {.kind = EXIT_FAULT};
static struct vki_sigcontext at_fault;

// The test is the core's, for the stack pointer that a push or a call is about to set.
static Bool grow_stack(Int signal, const vki_siginfo_t *info, Addr sp)
{
    enum { PUSH_AND_RED_ZONE = 8 + 128 };
    Addr address = (Addr)info->_sifields._sigfault._addr,
         lowest = VG_PGROUNDDN(sp - PUSH_AND_RED_ZONE);
    return signal == VKI_SIGSEGV && info->si_code == VKI_SEGV_MAPERR && address >= lowest &&
           core_grow_stack(lowest, address);
}

static Bool catch_fault(Int signal, const vki_siginfo_t *info, struct vki_ucontext *context)
{
    struct vki_sigcontext *registers = &context->uc_mcontext;
    Bool was_sent = info->si_code <= VKI_SI_USER;
    if (was_sent || !code_cache_holds(registers->rip))
        return False;
    if (!grow_stack(signal, info, registers->rsp)) {
        at_fault = *registers;
        machine.exit = &fault_exit;
        registers->rip = (Addr)gate_to_server();
    }
    return True;
}

void faults_init(void)
{
    core_catch_faults_first(catch_fault);
}

// The program's stack is no place for a handler: it may be full, and the program owns all of it.
Bool faults_prepare_thread(ThreadId tid, void **handler_stack)
{
    if (!*handler_stack)
        *handler_stack = tid == 1 ? first_handler_stack : core_map_memory(HANDLER_STACK_SIZE);
    vki_stack_t stack = {.ss_sp = *handler_stack, .ss_size = HANDLER_STACK_SIZE};
    return core_lets_faults_be_caught() && stack.ss_sp &&
           !sr_isError(core_syscall(__NR_sigaltstack, (UWord)&stack, 0, 0, 0));
}

void faults_note_stretch(const Original *original, Stretch stretch)
{
    tl_assert(body_count < COUNT_OF(bodies));
    bodies[body_count++] = (Body){original->block,
                                  original->known_addresses,
                                  (Addr)stretch.start,
                                  .size = stretch.size,
                                  .offset = stretch.offset,
                                  .has_r10 = stretch.registers >> R10 & 1,
                                  .has_r11 = stretch.registers >> R11 & 1,
                                  .saves_rcx = stretch.saves_rcx};
}

void faults_forget_all(void)
{
    body_count = 0;
}

// The last one that starts at or before the address.
static const Body *body_before(Addr address)
{
    Word low = 0, high = body_count;
    while (high - low > 1) {
        Word middle = low + (high - low) / 2;
        if (bodies[middle].start <= address)
            low = middle;
        else
            high = middle;
    }
    return &bodies[low];
}

static Addr last_known_address(const Body *body, Addr fault)
{
    Addr known = 0, address = body->block->code.start;
    for (UInt i = 0; address <= fault; address += body->block->instructions[i++].length)
        known = body->known_addresses >> i & 1 ? address : known;
    return known;
}

Addr faults_recover(void)
{
    const Body *body = body_before(at_fault.rip);
    Addr offset = at_fault.rip - body->start,
         address = body->block->code.start + body->offset + offset;
    if (offset >= body->size) {
        address = block_last_address(body->block);
        if (body->saves_rcx)
            machine.guest->guest_RCX = machine.own[RCX];
    } else {
        if (body->has_r10)
            machine.own[R10] = at_fault.r10;
        if (body->has_r11)
            machine.own[R11] = at_fault.r11;
    }
    threads_pause_code();
    faulted_expect_retry(body->block, last_known_address(body, address), address);
    threads_continue_code();
    return address;
}
