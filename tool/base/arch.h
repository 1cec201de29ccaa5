// SPDX-License-Identifier: GPL-2.0-or-later
// What differs between the guest architectures.
#ifndef ARCGRIND_BASE_ARCH_H
#define ARCGRIND_BASE_ARCH_H

#include "global.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_guest.h"
#include "pub_tool_vki.h"

#if defined(VGA_amd64)
#define GUEST_IP guest_RIP
#define GUEST_SP guest_RSP
#define GUEST_FP guest_RBP
#define GUEST_RESULT guest_RAX
#elif defined(VGA_x86)
#define GUEST_IP guest_EIP
#define GUEST_SP guest_ESP
#define GUEST_FP guest_EBP
#define GUEST_RESULT guest_EAX
#elif defined(VGA_arm64)
#define GUEST_IP guest_PC
#define GUEST_SP guest_XSP
#define GUEST_FP guest_X29
#define GUEST_RESULT guest_X0
#else
#error "Arcgrind supports amd64, x86 and arm64"
#endif

#if defined(VGA_arm64)
enum { CALL_PUSH_SIZE = 0, INSTRUCTION_ALIGNMENT_BITS = 2, LONGEST_CALL = 4 };

// Whether the LONGEST_CALL bytes before `end` finish with a call instruction.
static inline Bool arch_ends_with_call(const UChar *end)
{
    UInt word = ((const UInt *)end)[-1];
    return (word & 0xFC000000) == 0x94000000 || (word & 0xFFFFFC1F) == 0xD63F0000; // bl, blr
}
#else
enum { CALL_PUSH_SIZE = sizeof(Addr), INSTRUCTION_ALIGNMENT_BITS = 0, LONGEST_CALL = 7 };

// Whether the LONGEST_CALL bytes before `end` finish with a call instruction.
static inline Bool arch_ends_with_call(const UChar *end)
{
    for (Int length = 2; length <= LONGEST_CALL; length++)
        if (end[-length] == 0xFF && (end[1 - length] & 0x38) == 0x10) // FF /2
            return True;
    return end[-5] == 0xE8;
}
#endif

#if !defined(VGA_x86)
// Where the guest state has one of a call's first six arguments, from 0 on.
static inline Int arch_argument_offset(UInt index)
{
#if defined(VGA_amd64)
    static const Int offsets[] = {
        offsetof(VexGuestArchState, guest_RDI), offsetof(VexGuestArchState, guest_RSI),
        offsetof(VexGuestArchState, guest_RDX), offsetof(VexGuestArchState, guest_RCX),
        offsetof(VexGuestArchState, guest_R8),  offsetof(VexGuestArchState, guest_R9)};
    return offsets[index];
#else
    return (Int)(offsetof(VexGuestArchState, guest_X0) + index * sizeof(UWord));
#endif
}
#endif

// Whether the code before the address is a call.
static inline Bool arch_follows_call(Addr address)
{
    return VG_(am_is_valid_for_client)(address - LONGEST_CALL, LONGEST_CALL,
                                       VKI_PROT_READ | VKI_PROT_EXEC) &&
           arch_ends_with_call((const UChar *)address);
}

// A word of the program's memory, or 0 if it cannot be read. `readable` starts empty, and saves
// looking the mapping up again for the next word.
static inline Addr arch_read_word(Addr address, Range *readable)
{
    if (!range_holds(*readable, address)) {
        if (!VG_(am_is_valid_for_client)(address, sizeof(Addr), VKI_PROT_READ))
            return 0;
        const NSegment *segment = VG_(am_find_nsegment)(address);
        *readable = (Range){segment->start, segment->end + 2 - sizeof(Addr)};
    }
    return *(const Addr *)address;
}

// What a call has left at the stack pointer, or 0 if calls leave nothing there.
static inline Addr arch_pushed_return_address(Addr sp)
{
    return CALL_PUSH_SIZE > 0 ? arch_read_word(sp, &(Range){0, 0}) : 0;
}

// Whether an activation's memory holds this return address. Where calls do not push it, functions
// save it near one end of their frame, and one with no frame still has it in a register.
static inline Bool arch_keeps_return_address(Range activation, Addr return_to, Range *readable)
{
    enum { FARTHEST_FROM_END = 256 };
    if (CALL_PUSH_SIZE > 0)
        return arch_read_word(activation.end - CALL_PUSH_SIZE, readable) == return_to;
    SizeT searched = MIN(activation.end - activation.start, FARTHEST_FROM_END);
    for (SizeT offset = 0; offset < searched; offset += sizeof(Addr))
        if (arch_read_word(activation.start + offset, readable) == return_to ||
            arch_read_word(activation.end - sizeof(Addr) - offset, readable) == return_to)
            return True;
    return searched == 0;
}

#endif
