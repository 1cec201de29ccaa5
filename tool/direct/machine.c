// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/machine.h"

Machine machine;

void switch_counters(Operand from)
{
    load(COUNTERS, from);
    if (options.cache_sim)
        store(variable(&machine.counters), COUNTERS);
}

void count_without_flags(UInt slot)
{
    load(SCRATCH, counter(slot));
    load_address(SCRATCH, at(SCRATCH, 1));
    store(counter(slot), SCRATCH);
}

//     mov spare, rax;  lahf;  seto al;  mov [flags], eax;  mov rax, spare
void save_flags(Reg spare)
{
    load(spare, in(RAX));
    LITERALLY("\x9F\x0F\x90\xC0");
    store32(variable(&machine.flags), RAX);
    load(RAX, in(spare));
}

// The addition overflows just if AL is 1.
//
//     mov spare, rax;  mov eax, [flags];  add al, 127;  sahf;  mov rax, spare
void restore_flags(Reg spare)
{
    load(spare, in(RAX));
    load32(RAX, variable(&machine.flags));
    LITERALLY("\x04\x7F\x9E");
    load(RAX, in(spare));
}
