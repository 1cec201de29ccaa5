// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/gates.h"

#include "tool/core/dispatcher.h"
#include "tool/direct/clocks.h"
#include "tool/runtime/simulators.h"

enum { VECTOR_COUNT = 16, XMM_SIZE = 16, YMM_SIZE = 32 };
enum { CLD = 0xFC, STD = 0xFD };
enum { LAHF_FLAGS = 0xD5, OVERFLOW_BIT = 11 };
enum { DEFAULT_MXCSR = 0x1F80, EXCEPTION_FLAGS = 0x3F };
enum { ROUNDING_SHIFT = 13, ROUNDING_MASK = 3 << ROUNDING_SHIFT };

static const Reg callee_saved[] = {RBX, RBP, R12, R13, R14, R15};
static const Reg caller_saved[] = {RAX, RCX, RDX, RSI, RDI,
                                   R8,  R9,  R11, R10}; // R10 only aligns the stack

static const Code *from_core, *to_server[2];
static void (*enter)(Code *first);
UWord (*gates_call_keeping_vectors)(UWord argument, UWord (*function)(UWord));

static Operand guest_register(Reg reg)
{
    return at(R11, offsetof(VexGuestAMD64State, guest_RAX) + reg * sizeof(ULong));
}

static Operand guest_vector(UInt number)
{
    return at(R11, offsetof(VexGuestAMD64State, guest_YMM0) + number * (SizeT)YMM_SIZE);
}

// Some processors slow SSE code down while any upper half is in use, even one that is zero. So C
// runs without them, and they are loaded again only if the program has some. Both routines point
// R11 to the guest state.
//
//     for each i: vmovups [guest.ymm + i], ymm(i);  vorps ymm0, ymm0, ymm(i)
//     vextractf128 xmm0, ymm0, 1;  vptest xmm0, xmm0;  setne [has_upper_halves];  vzeroupper
static void save_vectors(void)
{
    load(R11, variable(&machine.guest));
    for (UInt i = 0; i < VECTOR_COUNT; i++)
        vector_store(YMM_SIZE, guest_vector(i), i);
    for (UInt step = 1; step < VECTOR_COUNT; step *= 2)
        for (UInt i = 0; i < VECTOR_COUNT; i += 2 * step)
            vector_or(i, i + step);
    LITERALLY("\xC4\xE3\x7D\x19\xC0\x01\xC4\xE2\x79\x17\xC0");
    set_if(NOT_EQUAL, variable(&machine.has_upper_halves));
    LITERALLY("\xC5\xF8\x77");
}

static void load_vectors(void)
{
    load(R11, variable(&machine.guest));
    test_bits(variable(&machine.has_upper_halves), True);
    Hole if_clean = jump_if(EQUAL, NULL);
    for (UInt i = 0; i < VECTOR_COUNT; i++)
        vector_load(YMM_SIZE, i, guest_vector(i));
    Hole done = jump(NULL);
    fill(if_clean, code_here());
    for (UInt i = 0; i < VECTOR_COUNT; i++)
        vector_load(XMM_SIZE, i, guest_vector(i));
    fill(done, code_here());
}

// Only VEX changes the direction flag, so `machine` always knows it.
static void set_direction_if_backward(UInt opcode)
{
    test_bits(variable(&machine.goes_backward), True);
    Code *if_forward = skip_if(EQUAL);
    code_byte(opcode);
    skip_ends(if_forward);
}

static void save_clocks(void)
{
    clocks_emit_store();
    if (options.cache_sim)
        mmx_store(variable(&simulator.now), MMX_NOW);
}

static void load_clocks(void)
{
    clocks_emit_load();
    if (options.cache_sim)
        mmx_load(MMX_NOW, variable(&simulator.now));
}

void gates_emit_prologue(void)
{
    for (UInt i = 0; i < COUNT_OF(callee_saved); i++)
        push(callee_saved[i]);
    push(RCX); // aligns the stack
}

void gates_emit_epilogue(void)
{
    pop(RCX);
    for (UInt i = COUNT_OF(callee_saved); i-- > 0;)
        pop(callee_saved[i]);
    emit_return();
}

// enter:     push the registers that C keeps;  mov [host_sp], rsp;  mov rax, first
// resume:    mov r10, rax;  load the program's state;  mov r11, [counters];  jmp r10
// to_server: mov [exit], r11;  mov [shortcut], r10;  save the program's state
//            mov rsp, [host_sp];  call serve;  test rax, rax;  jnz resume
//            pop the registers;  ret
static void emit_enter_and_leave(ExitServer *serve)
{
    enter = (void (*)(Code *))code_here();
    gates_emit_prologue();
    store(variable(&machine.host_sp), RSP);
    load(RAX, in(RDI));

    const Code *resume = code_here();
    load(SCRATCH, in(RAX));
    load_vectors();
    load_clocks();
    set_direction_if_backward(STD);
    restore_flags(RCX);
    for (Reg reg = RAX; reg <= R15; reg++)
        if (reg != R10 && reg != R11)
            load(reg, guest_register(reg));
    load(COUNTERS, variable(&machine.counters));
    jump_through(in(SCRATCH));

    to_server[FLAGS_IN_PROCESSOR] = code_here();
    store(variable(&machine.shortcut), SHORTCUT);
    save_flags(R10);
    load(SHORTCUT, variable(&machine.shortcut));
    to_server[FLAGS_SAVED] = code_here();
    store(variable(&machine.shortcut), SHORTCUT);
    store(variable(&machine.exit), R11);
    save_vectors();
    save_clocks();
    set_direction_if_backward(CLD);
    for (Reg reg = RAX; reg <= R15; reg++)
        if (reg != R10 && reg != R11)
            store(guest_register(reg), reg);
    load(RSP, variable(&machine.host_sp));
    call_function(serve);
    test(WORD64, RAX);
    jump_if(NOT_EQUAL, resume);
    gates_emit_epilogue();
}

// In a translation RBP points to the guest state, and the stack is as the scheduler has left it.
//
//     pop rax;  mov rdi, rbp;  call run;  mov rbp, rax;  jmp scheduler
static void emit_from_core(Runner *run)
{
    from_core = code_here();
    pop(RAX);
    load(RDI, in(RBP));
    call_function(run);
    load(RBP, in(RAX));
    load_constant(RAX, core_scheduler_entry());
    jump_through(in(RAX));
}

//     push rax;  save the vectors and the clocks;  call rsi;  load them;  pop rcx;  ret
static void emit_call_keeping_vectors(void)
{
    gates_call_keeping_vectors = (__typeof__(gates_call_keeping_vectors))code_here();
    push(RAX); // aligns the stack
    save_vectors();
    save_clocks();
    call_through(in(RSI));
    load_clocks();
    load_vectors();
    pop(RCX);
    emit_return();
}

void gates_init(Runner *run, ExitServer *serve)
{
    emit_enter_and_leave(serve);
    emit_from_core(run);
    emit_call_keeping_vectors();
}

const Code *gate_from_core(void)
{
    return from_core;
}

const Code *gate_to_server(FlagsPlace flags)
{
    return to_server[flags];
}

// VEX keeps only the rounding mode of MXCSR. The other bits lie in the thread's second shadow area,
// which the core copies for a new thread and saves for a signal, as differences from the default.
static UInt *rest_of_mxcsr(void)
{
    return (UInt *)(machine.guest + 2);
}

static void take_flags(void)
{
    ULong flags = LibVEX_GuestAMD64_get_rflags(machine.guest);
    machine.flags = (flags & LAHF_FLAGS) << 8 | (flags >> OVERFLOW_BIT & 1);
}

static void give_flags(void)
{
    ULong flags =
        LibVEX_GuestAMD64_get_rflags(machine.guest) & ~(ULong)(LAHF_FLAGS | 1 << OVERFLOW_BIT);
    flags |= (machine.flags >> 8 & LAHF_FLAGS) | (machine.flags & 1) << OVERFLOW_BIT;
    LibVEX_GuestAMD64_put_rflags(flags, machine.guest);
}

void gates_take_state(VexGuestAMD64State *guest)
{
    typedef ULong Half __attribute__((vector_size(XMM_SIZE), may_alias));
    machine.guest = guest;
    machine.fs_base = guest->guest_FS_CONST;
    take_flags();
    machine.goes_backward = guest->guest_DFLAG != 1;
    machine.own[R10] = guest->guest_R10;
    machine.own[R11] = guest->guest_R11;
    const Half *halves = (const Half *)guest->guest_YMM0;
    Half upper_halves = {0};
#pragma GCC unroll 16
    for (UInt i = 0; i < VECTOR_COUNT; i++)
        upper_halves |= halves[2 * i + 1];
    machine.has_upper_halves = (upper_halves[0] | upper_halves[1]) != 0;
    __builtin_ia32_ldmxcsr((DEFAULT_MXCSR ^ *rest_of_mxcsr()) | (guest->guest_SSEROUND & 3)
                                                                    << ROUNDING_SHIFT);
}

// VEX's code expects the default MXCSR. It frees each x87 register before it uses that.
UInt gates_give_state_to_x87(Bool with_flags)
{
    UInt mxcsr = __builtin_ia32_stmxcsr();
    if ((mxcsr & ~EXCEPTION_FLAGS) != DEFAULT_MXCSR)
        __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    machine.guest->guest_R10 = machine.own[R10];
    machine.guest->guest_R11 = machine.own[R11];
    if (with_flags)
        give_flags();
    return mxcsr;
}

void gates_take_state_from_x87(Bool with_flags, UInt mxcsr)
{
    if (with_flags)
        take_flags();
    __builtin_ia32_ldmxcsr(mxcsr);
}

void gates_give_state(void)
{
    UInt mxcsr = gates_give_state_to_x87(True);
    machine.guest->guest_SSEROUND = (mxcsr & ROUNDING_MASK) >> ROUNDING_SHIFT;
    *rest_of_mxcsr() = (mxcsr & ~ROUNDING_MASK) ^ DEFAULT_MXCSR;
    __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    __asm__ volatile("emms");
}

void gates_run(Code *first)
{
    enter(first);
}

//     lea r11, [EXIT];  jmp to_server
void gates_emit_exit(const Exit *exit, FlagsPlace flags)
{
    load_address(R11, nearby(exit));
    jump(to_server[flags]);
}

const Code *gates_stub_for(Exit exit, FlagsPlace flags, Exit **added)
{
    Exit *record = code_add_data(&exit, sizeof exit);
    Area before = code_select(COLD);
    const Code *stub = code_here();
    gates_emit_exit(record, flags);
    code_select(before);
    if (added)
        *added = record;
    return stub;
}

void gates_emit_visit(Exit *exit)
{
    gates_emit_exit(exit, FLAGS_IN_PROCESSOR);
    exit->hole = code_offset(code_here());
}

//     push the registers that C may change;  load the arguments
static const Code *start_caller(void)
{
    const Code *start = code_here();
    for (UInt i = 0; i < COUNT_OF(caller_saved); i++)
        push(caller_saved[i]);
    set_direction_if_backward(CLD);
    Word pushed = (COUNT_OF(caller_saved) + 1) * sizeof(Addr);
    load(RDI, in(R10));
    load32(RSI, at(RSP, pushed));
    load32(RDX, at(RSP, pushed + (Word)sizeof(Addr)));
    return start;
}

static void end_caller(void)
{
    set_direction_if_backward(STD);
    for (UInt i = COUNT_OF(caller_saved); i-- > 0;)
        pop(caller_saved[i]);
    emit_return();
}

const Code *gates_emit_caller(QuickFunction *function)
{
    const Code *start = start_caller();
    call_function(function);
    end_caller();
    return start;
}

//     paddq mm5, TIME_PER_ACCESS;  movq rcx, mm5;  call function;  add the words at rax
const Code *gates_emit_counting_caller(CountingFunction *function)
{
    static const ULong time_per_access = TIME_PER_ACCESS;
    const Code *start = start_caller();
    if (options.cache_sim) {
        mmx_arithmetic(MMX_ADD, MMX_NOW, variable(&time_per_access));
        mmx_store(in(RCX), MMX_NOW);
    }
    call_function(function);
    clocks_emit_add(RAX);
    end_caller();
    return start;
}

//     mov [own.rsp], rsp;  mov rsp, [host_sp];  push THIRD;  push SECOND;  call caller
//     mov rsp, [own.rsp]
void gates_emit_call(const Code *caller, UInt second, UInt third)
{
    save_register(RSP);
    load(RSP, variable(&machine.host_sp));
    push_constant(third);
    push_constant(second);
    call(caller);
    restore_register(RSP);
}
