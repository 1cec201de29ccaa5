// SPDX-License-Identifier: GPL-2.0-or-later
// What C does when a copy turns to it: it finishes the transfer as a translation would, with the
// same helpers, and makes and links the code that spares the next visit.
#ifndef ARCGRIND_DIRECT_EXITS_H
#define ARCGRIND_DIRECT_EXITS_H

#include "tool/direct/gates.h"

// The ExitServer. When it says to leave, machine.exit is NULL, or an EXIT_BY_VEX or EXIT_FAULT that
// has to be finished outside copies.
Code *exits_serve(void);
ULong exits_served(ExitKind kind);

#endif
