// SPDX-License-Identifier: GPL-2.0-or-later
// The type of the block that a call gets from an allocator: from the template of the container that
// makes the call, or else from the pointer that receives the result.
#ifndef ARCGRIND_DEBUGINFO_RESULTS_H
#define ARCGRIND_DEBUGINFO_RESULTS_H

#include "debuginfo/reply.h"
#include "debuginfo/units.h"

void results_describe(Object *object, Reply *reply);

#endif
