// SPDX-License-Identifier: GPL-2.0-or-later
// Rebuilds the shadow stack of code whose calls were made while instrumentation was off.
#ifndef ARCGRIND_UNWIND_H
#define ARCGRIND_UNWIND_H

#include "global.h"

// Fills the running stack, which is empty, with the calls that lead to the address.
void unwind_rebuild(ThreadId tid, Addr address);

#endif
