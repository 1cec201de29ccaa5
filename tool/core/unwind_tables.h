// SPDX-License-Identifier: GPL-2.0-or-later
// Puts off the core's reading of unwind tables until it first needs a stack trace, as it does after
// a crash or when instrumentation starts. Most runs never need one.
#ifndef ARCGRIND_CORE_UNWIND_TABLES_H
#define ARCGRIND_CORE_UNWIND_TABLES_H

#include "global.h"

// False in a core that was built with LTO, which also reads line tables that nobody needs.
Bool core_can_defer_unwind_tables(void);
// Reads the tables that have been put off, and from now on each one as its object is loaded. It is
// for when a stack trace is expected, or when the objects' files are about to go out of reach.
void core_stop_deferring_unwind_tables(void);

#endif
