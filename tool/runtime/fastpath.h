// SPDX-License-Identifier: GPL-2.0-or-later
// What generated code calls and reads. A call or return that repeats an earlier one is finished
// here, with no look-up; all else goes to transfer.c.
#ifndef ARCGRIND_RUNTIME_FASTPATH_H
#define ARCGRIND_RUNTIME_FASTPATH_H

#include "callstack.h"
#include "tool/base/arch.h"

// Lies in the thread's first shadow area, where generated code reaches it in one instruction.
// It is live only while that code runs, and is otherwise kept in `running`.
typedef struct {
    ULong clock[MAX_STATIC_EVENTS];
    Counter *counters;       // of the top frame's context
    const Block *unfinished; // entered and not yet counted
    const Block *counted;    // counted, although some of it may yet fault
    void *simulator;         // its address
    const Probe *syscall;    // the last one reached, with --collect-systime
} Registers;

enum { REGISTERS_OFFSET = sizeof(VexGuestArchState) };
_Static_assert(sizeof(Registers) <= sizeof(VexGuestArchState), "it lies in one shadow area");

ALWAYS_INLINE Registers *fastpath_registers(VexGuestArchState *guest)
{
    return (Registers *)((HChar *)guest + REGISTERS_OFFSET);
}

typedef void TransferHelper(VexGuestArchState *guest, UWord arc_slot, Addr target,
                            const Block *site);

typedef struct {
    TransferHelper *call, *direct_jump, *indirect_jump;
    TransferHelper *stub_jump; // out of a skipped PLT stub, whose frame the target takes over
    void (*leave)(VexGuestArchState *guest, Addr target, const Block *site);
} TransferHelpers;

// The ones made for the events that are on.
const TransferHelpers *fastpath_helpers(void);
void fastpath_arrive(VexGuestArchState *guest, const Block *block);
void fastpath_count_jump(const Block *site, Addr target);

// Copy the clock and the counters between `running` and the registers.
void fastpath_fill(Registers *registers);
void fastpath_drain(const Registers *registers);

#endif
