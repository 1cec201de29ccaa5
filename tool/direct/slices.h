// SPDX-License-Identifier: GPL-2.0-or-later
// Runs a thread in copies, from a gate until the scheduler is needed or its time slice is over.
#ifndef ARCGRIND_DIRECT_SLICES_H
#define ARCGRIND_DIRECT_SLICES_H

#include "tool/direct/gates.h"

void slices_init(void);
void slices_begin_thread(ThreadId tid);
// The Runner.
UWord slices_run(VexGuestAMD64State *guest);
ULong slices_count(void);

#endif
