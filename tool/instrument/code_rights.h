// SPDX-License-Identifier: GPL-2.0-or-later
// What the program's mappings say of its code: whether it may run, and whether it may change
// without the core hearing of it. Translations and copies go by the same answers.
#ifndef ARCGRIND_INSTRUMENT_CODE_RIGHTS_H
#define ARCGRIND_INSTRUMENT_CODE_RIGHTS_H

#include "global.h"

// After the core's options are read.
void code_rights_init(void);
// The mapping that holds the address, if its code may run; otherwise an empty range.
Range code_runnable_around(Addr address);
// Whether the code has to be compared with what it was, each time it runs. That is what --smc-check
// asks for, except that a file's code counts as generated while the program can write it.
Bool code_needs_check(Range code);
// Whether the code stays as it is until the core discards it.
Bool code_is_fixed(Range code);
// The program has changed its rights to the memory.
void code_rights_changed(Range memory, Bool is_writable, Bool is_executable);

static inline Bool code_is_runnable(Addr address)
{
    return range_holds(code_runnable_around(address), address);
}

#endif
